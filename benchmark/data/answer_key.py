"""Everything that judging needs to know about the data, with no sentence or sense in it.

Senses and sentences are numbered, so the key can be committed beside the scores, and a report can
be rebuilt without the data.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NotRequired, TypedDict, Unpack

from benchmark.core.documents import Document, Record
from benchmark.core.errors import BenchmarkError
from benchmark.core.examples import Dictionary, sentence_key
from benchmark.core.prepared import SCORED_SPLITS, SPLITS, UNPADDED, Row, of_fold
from benchmark.data.padding import AddedSense
from benchmark.data.senses import twin_pairs

KEY_FILE = "answer_key.json"


class AcronymKey(Record):
    senses: list[int]
    """The dictionary's own senses in its order, then the added ones."""
    added_sources: list[str]
    training_examples: int
    twins: list[tuple[int, int]] | None = None
    """The places of own senses that are twins. Only acronyms that are scored have them."""

    @property
    def own(self) -> int:
        return len(self.senses) - len(self.added_sources)


class SplitKey(Record):
    """Columns with one value per example."""

    ids: list[str]
    acronyms: list[str]
    gold: list[int]
    gold_training_count: list[int]
    sentence: list[int]
    """A number that copies of a sentence share; in a split by document, all of its sentences."""
    seen_in_training: list[bool]
    deduplicated: list[bool] | None
    uncased_answer: list[int]
    """The first sense that equals the gold one but for case: an uncased model's best answer."""


class Origin(Record):
    credit: str
    licence: str
    sha256: dict[str, str]


class AnswerKey(Document):
    FORMAT = "adbench-answer-key"
    COMPACT = True

    data_hashes: dict[int, str]
    """A hash of the examples and candidates, by Num."""
    origins: list[Origin]
    checksums: dict[str, str]
    """SHA-256 of the data files, by role: train, test, dictionary."""
    acronyms: dict[str, AcronymKey]
    splits: dict[str, SplitKey]
    settings: list[str] = []
    """Hashes of the settings behind the splits and the padding. An older key has none."""

    @property
    def nums(self) -> list[int]:
        return sorted(num for num in self.data_hashes if num)

    def uses(self, split: str) -> Counter[str]:
        """How many of the split's examples each acronym has."""
        if split == "train":
            return Counter({name: each.training_examples for name, each in self.acronyms.items()})
        return Counter(self.splits[split].acronyms)

    def pairs(self, split: str, num: int = UNPADDED) -> int:
        return sum(count * max(size, num) for size, count in self._sizes[split].items())

    @cached_property
    def _sizes(self) -> dict[str, Counter[int]]:
        """For each split, how many examples have each number of own senses."""
        own = {name: acronym.own for name, acronym in self.acronyms.items()}
        return {x: Counter(map(own.__getitem__, self.uses(x).elements())) for x in SPLITS}


class Provenance(TypedDict):
    data_hashes: dict[int, str]
    origins: list[Origin]
    checksums: dict[str, str]
    settings: NotRequired[list[str]]


def make_answer_key(
    splits: Mapping[str, Sequence[Row]],
    dictionary: Dictionary,
    added: Mapping[str, Sequence[AddedSense]],
    deduplicated: Sequence[Row] | None,
    **provenance: Unpack[Provenance],
) -> AnswerKey:
    senses = {a: [*own, *(new.sense for new in added[a])] for a, own in dictionary.items()}
    labels = [row.label for name in SCORED_SPLITS for row in splits[name]]  # some may be unlisted
    number = _numbered([*(sense for listed in senses.values() for sense in listed), *labels])
    train = splits["train"]
    uses = Counter(row.acronym for row in train)
    parts = {fold: of_fold(train, "train", fold) for fold in {row.fold for row in splits["test"]}}
    counts = {n: Counter((row.acronym, row.label) for row in part) for n, part in parts.items()}
    trained_on = {n: {sentence_key(row.text) for row in part} for n, part in parts.items()}
    scored = {row.acronym for name in SCORED_SPLITS for row in splits[name]}
    kept = {(row.id, sentence_key(row.text)) for row in deduplicated or ()}
    examples = ((row.id, sentence_key(row.text)) for part in splits.values() for row in part)
    if kept and (strange := kept.difference(examples)):
        raise BenchmarkError(
            f"data.deduplicated has {len(strange):,} rows whose id and sentence are no example's, "
            f"such as {min(strange)[0]}. Give both files a column `id`."
        )

    def uncased_answer(row: Row) -> str:
        alike = (s for s in dictionary[row.acronym] if s.lower() == row.label.lower())
        return next(alike, row.label)

    def split_key(rows: Sequence[Row]) -> SplitKey:
        ids, sentences = [row.id for row in rows], [sentence_key(row.text) for row in rows]
        groups = [row.document or sentence for row, sentence in zip(rows, sentences, strict=True)]
        group_number = _numbered(groups)
        return SplitKey(
            ids=ids,
            acronyms=[row.acronym for row in rows],
            gold=[number[row.label] for row in rows],
            gold_training_count=[counts[row.fold][row.acronym, row.label] for row in rows],
            sentence=[group_number[group] for group in groups],
            seen_in_training=[sentence_key(row.text) in trained_on[row.fold] for row in rows],
            deduplicated=[x in kept for x in zip(ids, sentences, strict=True)] if kept else None,
            uncased_answer=[number[uncased_answer(row)] for row in rows],
        )

    acronyms = {
        acronym: AcronymKey(
            senses=[number[sense] for sense in listed],
            added_sources=[new.source for new in added[acronym]],
            training_examples=uses[acronym],
            twins=twin_pairs(dictionary[acronym]) if acronym in scored else None,
        )
        for acronym, listed in senses.items()
    }
    keys = {name: split_key(splits[name]) for name in SCORED_SPLITS}
    return AnswerKey(acronyms=acronyms, splits=keys, **provenance)


def _numbered(texts: Sequence[str]) -> dict[str, int]:
    return {text: number for number, text in enumerate(dict.fromkeys(texts))}
