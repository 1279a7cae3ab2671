"""Read the data set, and write the training, validation and test splits with the dictionary."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from benchmark.core.errors import BenchmarkError
from benchmark.core.examples import Dictionary
from benchmark.core.files import replacing_folder, write_json
from benchmark.core.prepared import SCORED_SPLITS, UNPADDED, Row, write_rows
from benchmark.data.data_params import DataSettings, SplitSettings
from benchmark.data.datasets import as_listed, read_rows
from benchmark.data.dictionaries import dictionary_from_labels, read_dictionary
from benchmark.data.holdout import make_splits
from benchmark.data.sources import obtain
from stages.parameters.profile import Profile

Split = tuple[Dictionary, Mapping[str, Sequence[Row]]]


def main(profile: Profile) -> None:
    dictionary, splits = splits_of(profile)

    with replacing_folder(profile.data.splits) as folder:
        write_json(folder / profile.data.dictionary_file(UNPADDED).name, dictionary)
        for name, part in splits.items():
            write_rows(folder / f"{name}.jsonl", part)
    sizes = ", ".join(f"{len(part):,} {name}" for name, part in splits.items())
    folds = profile.params.split.folds
    print(f"{len(splits['test']):,} examples in {folds} folds" if folds else f"{sizes} examples")


def splits_of(profile: Profile) -> Split:
    data = profile.params.data
    files = {role: obtain(Path(data.folder), name) for role, name in data.files().items()}
    return read_splits(files, data, profile.params.split)


def read_splits(files: Mapping[str, Path], data: DataSettings, settings: SplitSettings) -> Split:
    """Read the data set's dictionary and splits. `files` are by role, such as `train`."""
    given = files.get("dictionary")
    dictionary = read_dictionary(given, data.columns, insists=False) if given else None
    rows = read_rows(files["train"], dictionary, data.columns) if data.train else []
    if not dictionary:
        dictionary = dictionary_from_labels(rows, files["train"])
        rows = [as_listed(row, dictionary) for row in rows]
    read = partial(read_rows, named=data.columns, unlisted_labels=data.unlisted_labels == "wrong")
    try:
        scored = {role: read(files[role], dictionary) for role in SCORED_SPLITS if role in files}
    except BenchmarkError as error:
        if data.dictionary:
            raise
        raise BenchmarkError(
            f"{error}\nWithout data.dictionary, the labels of {data.train} are the dictionary."
        ) from error
    return dictionary, make_splits(rows, scored.get("test"), settings, scored.get("validation"))
