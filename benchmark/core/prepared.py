"""The prepared splits and dictionaries on disk."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmark.core.errors import BenchmarkError
from benchmark.core.examples import Dictionary, Example, Labelled, Span
from benchmark.core.files import fingerprint

SPLITS = ("train", "validation", "test")
SCORED_SPLITS = ("validation", "test")
ADDED_FILE = "added.json"
UNPADDED = 0
"""The Num of the original dictionary."""


class Row(NamedTuple):
    """A labelled occurrence of an acronym, before a dictionary gives it candidates."""

    id: str
    text: str
    span: Span
    label: str
    document: str = ""
    """What the row was taken from. Only a data set that is split by document keeps it."""
    fold: int = 0
    """In cross-validation every split has every row, and this says which model tests it."""

    @property
    def acronym(self) -> str:
        return self.text[self.span[0] : self.span[1]]


def of_fold(rows: Sequence[Row], split: str, fold: int) -> Sequence[Row]:
    """One model's part of a split. It is tested on its fold, and validated on the one before."""
    roles = {fold: "test", fold - 1 or max((row.fold for row in rows), default=0): "validation"}
    return [row for row in rows if roles.get(row.fold, "train") == split] if fold else rows


def with_candidates(rows: Sequence[Row], dictionary: Dictionary) -> Labelled:
    """Examples whose candidates are in the dictionary's order."""
    senses = {acronym: tuple(listed) for acronym, listed in dictionary.items()}
    examples = [Example(row.id, row.text, row.span, senses[row.acronym]) for row in rows]
    return Labelled(examples, [row.label for row in rows])


def write_rows(path: Path, rows: Iterable[Row]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for row in rows:
            fields = {k: v for k, v in row._asdict().items() if v or k not in Row._field_defaults}
            file.write(json.dumps(fields) + "\n")


class PreparedData:
    """The outputs of the split, pad and pairs stages under a profile's work folder."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.splits, self.pairs = folder, folder / "splits", folder / "pairs"
        self.padding, self.added_senses_file = folder / "padding", folder / "padding" / ADDED_FILE

    def pair_folder(self, num: int) -> Path:
        return self.pairs / ("unpadded" if num == UNPADDED else str(num))

    def dictionary_file(self, num: int) -> Path:
        return self.splits / "dictionary.json" if num == UNPADDED else self.padding / f"{num}.json"

    def dictionary(self, num: int = UNPADDED) -> dict[str, list[str]]:
        return dict(json.loads(self._existing(self.dictionary_file(num)).read_bytes()))

    def rows(self, split: str) -> list[Row]:
        with self._existing(self.splits / f"{split}.jsonl").open(encoding="utf-8") as file:
            return [Row(**row | {"span": tuple(row["span"])}) for row in map(json.loads, file)]

    def labelled(self, split: str, num: int = UNPADDED, fold: int = 0) -> Labelled:
        return with_candidates(of_fold(self.rows(split), split, fold), self.dictionary(num))

    def hash(self, num: int = UNPADDED) -> str:
        """A hash of the examples and candidates, by which scores say what they belong to."""
        splits = [self.splits / f"{split}.jsonl" for split in SPLITS]
        return fingerprint([*splits, self.dictionary_file(num)])

    def _existing(self, path: Path) -> Path:
        if not path.exists():
            raise BenchmarkError(
                f"{path} does not exist. Prepare the data with "
                f"`adbench repro --profile {self.folder.name} pad`."
            )
        return path
