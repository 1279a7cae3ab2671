"""Write the answer key, from which everything after training is computed."""

import json
from collections.abc import Iterable
from pathlib import Path

from benchmark.core.files import sha256
from benchmark.core.prepared import SPLITS, UNPADDED
from benchmark.data.answer_key import KEY_FILE, Origin, make_answer_key
from benchmark.data.datasets import read_rows
from benchmark.data.padding import AddedSense
from benchmark.data.sources import obtain, read_source
from stages.parameters.profile import Profile


def main(profile: Profile) -> None:
    data, padding = profile.params.data, profile.params.padding
    added = json.loads(profile.data.added_senses_file.read_bytes())
    origins = [_origin(data.folder, data.files().values())]
    if padding.glossaries:
        origins.append(_origin(padding.folder, padding.glossaries))
    key = make_answer_key(
        {split: profile.data.rows(split) for split in SPLITS},
        profile.data.dictionary(),
        {acronym: [AddedSense(*new) for new in listed] for acronym, listed in added.items()},
        read_rows(obtain(Path(data.folder), data.deduplicated), named=data.columns)
        if data.deduplicated
        else None,
        data_hashes={num: profile.data.hash(num) for num in (UNPADDED, *padding.nums)},
        origins=origins,
        settings=profile.settings_hashes,
        checksums={role: origins[0].sha256[name] for role, name in data.files().items()},
    )
    key.write(profile.reports / KEY_FILE)


def _origin(folder: str, names: Iterable[str]) -> Origin:
    source = read_source(Path(folder))
    checksums = {name: sha256(obtain(Path(folder), name)) for name in names}
    return Origin(credit=source.credit, licence=source.licence, sha256=checksums)
