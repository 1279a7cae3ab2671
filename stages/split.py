"""Read the data set, and write the training, validation and test splits with the dictionary."""

from benchmark.core.errors import BenchmarkError
from benchmark.core.files import replacing_folder, write_json
from benchmark.core.prepared import UNPADDED, write_rows
from benchmark.data.data_params import DataSettings, SplitSettings
from benchmark.data.datasets import read_rows
from benchmark.data.dictionaries import dictionary_from_labels, read_dictionary
from benchmark.data.holdout import make_splits
from stages.common.downloads import fetched
from stages.common.profile import Profile


def main(profile: Profile) -> None:
    data = profile.section("data", DataSettings)
    files = {role: fetched(data.folder, name) for role, name in data.files().items()}
    dictionary = read_dictionary(files["dictionary"]) if data.dictionary else None
    rows = read_rows(files["train"], dictionary)
    dictionary = dictionary or dictionary_from_labels(rows, files["train"])
    try:
        test = read_rows(files["test"], dictionary) if data.test else None
    except BenchmarkError as error:
        if data.dictionary:
            raise
        raise BenchmarkError(
            f"{error}\nWithout data.dictionary, the labels of {data.train} are the dictionary."
        ) from error
    splits = make_splits(rows, test, profile.section("split", SplitSettings))

    with replacing_folder(profile.data.splits) as folder:
        write_json(folder / profile.data.dictionary_file(UNPADDED).name, dictionary)
        for name, part in splits.items():
            write_rows(folder / f"{name}.jsonl", part)
    print(", ".join(f"{len(part):,} {name}" for name, part in splits.items()), "examples")
