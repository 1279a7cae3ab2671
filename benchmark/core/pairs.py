"""The paper's two pair sets (its Table 2), and their files."""

import gzip
import hashlib
import io
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from benchmark.core.examples import Example, Labelled, Span, window

PairKind = Literal["interpretation", "sentence"]
PAIR_KINDS: tuple[PairKind, ...] = ("interpretation", "sentence")
Labels = tuple[int, ...]
"""1 for the correct candidate and 0 for the others."""


@dataclass(frozen=True, slots=True)
class Pairs:
    """One example's pairs: its sentence with each of `others`, in the order of its candidates."""

    kind: PairKind
    sentence: str
    span: Span
    others: tuple[str, ...]

    @classmethod
    def of(cls, example: Example, kind: PairKind) -> "Pairs":
        senses = example.candidates
        others = tuple(map(example.expanded, senses)) if kind == "sentence" else senses
        return cls(kind, example.text, example.span, others)

    def within(self, words: int) -> "Pairs":
        """Keep `words` words on each side of the acronym: the same ones in every pair."""
        start, end = window(self.sentence, self.span, words)
        tail = len(self.sentence) - end
        others = self.others
        if self.kind == "sentence":
            others = tuple(other[start : len(other) - tail] for other in others)
        span = (self.span[0] - start, self.span[1] - start)
        return Pairs(self.kind, self.sentence[start:end], span, others)


def pair_set(data: Labelled, kind: PairKind) -> Iterator[tuple[Pairs, Labels]]:
    """The labelled pairs of exactly `data`'s examples, in their order.

    They are read from the pairs stage's file. Those of a changed or added example are built.
    """
    stored = _read_pair_set(data.pair_folder, kind) if data.pair_folder else {}
    for example, label in data:
        if stored and (found := stored.get(_digest(example, label))):
            yield found
        else:
            yield Pairs.of(example, kind), tuple(int(s == label) for s in example.candidates)


def write_pair_set(data: Labelled, kind: PairKind, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    # No timestamp in the header, so that equal pairs give equal bytes.
    packed = gzip.GzipFile(_file(folder, kind), "wb", compresslevel=1, mtime=0)
    with io.BufferedWriter(packed, 1 << 20) as file:
        for (example, label), (pairs, labels) in zip(data, pair_set(data, kind), strict=True):
            row = {"id": example.id, "digest": _digest(example, label), "sentence": pairs.sentence}
            line = json.dumps(row | {"span": pairs.span, "others": pairs.others, "labels": labels})
            file.write(line.encode() + b"\n")


def _read_pair_set(folder: Path, kind: PairKind) -> dict[str, tuple[Pairs, Labels]]:
    with gzip.open(_file(folder, kind), "rt", encoding="utf-8") as file:
        return {
            row.get("digest"): (
                Pairs(kind, row["sentence"], tuple(row["span"]), tuple(row["others"])),
                tuple(row["labels"]),
            )
            for row in map(json.loads, file)
        }


def _digest(example: Example, label: str) -> str:
    content = repr((example.text, *example.span, *example.candidates, label))
    return hashlib.blake2b(content.encode(), digest_size=12).hexdigest()


def _file(folder: Path, kind: PairKind) -> Path:
    return folder / f"{kind}.jsonl.gz"
