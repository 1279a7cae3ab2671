"""Write the dictionary padded to each Num, and the source of every added sense."""

from pathlib import Path

from benchmark.core.files import replacing_folder, write_json
from benchmark.core.prepared import ADDED_FILE
from benchmark.data.dictionaries import dictionary_entries
from benchmark.data.padding import added_senses, padded
from benchmark.data.sources import obtain
from stages.parameters.profile import Profile


def main(profile: Profile) -> None:
    settings = profile.params.padding
    dictionary = profile.data.dictionary()
    # A glossary is only a pool to draw from, so an entry with a blank side is no fault.
    glossary = [
        (str(entry.values.get("acronym") or ""), str(entry.values.get("sense") or ""))
        for name in settings.glossaries
        for entry in dictionary_entries(obtain(Path(settings.folder), name))
    ]
    texts = (row.text for row in profile.data.rows("train"))
    added = added_senses(dictionary, glossary, texts, max(settings.nums, default=0), settings.seed)

    with replacing_folder(profile.data.padding) as folder:
        write_json(folder / ADDED_FILE, added)
        for num in settings.nums:
            name = profile.data.dictionary_file(num).name
            write_json(folder / name, padded(dictionary, added, num))
