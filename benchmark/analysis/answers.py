"""One split's answer key as arrays: how scores become answers, its slices, and its meanings."""

from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from benchmark.core.metrics import Floats, Integers, Metrics, mean_metrics
from benchmark.data.answer_key import AcronymKey, AnswerKey, SplitKey

_TIE_SEED = 0
_LOT_CYCLE = 1021  # lots repeat after this many examples; a prime, so that no pattern in them fits
FREQUENT_FROM = 5
SEEN_SENTENCE, DEDUPLICATED = "Seen sentence", "Deduplicated"
FREQUENT_SENSE, RARE_SENSE, UNSEEN_SENSE = "Frequent sense", "Rare sense", "Unseen sense"
BY_TRAINING_COUNT = (FREQUENT_SENSE, RARE_SENSE, UNSEEN_SENSE)
_NO_CLASS = -1


@dataclass(frozen=True)
class Answers:
    """A split with the dictionary at one Num. All examples' candidates lie in one flat array."""

    key: SplitKey
    sizes: Integers
    own_sizes: Integers
    senses: Integers
    tie_lots: Integers

    @classmethod
    def of(cls, key: AnswerKey, split: str, num: int) -> "Answers":
        part = key.splits[split]
        acronyms = [key.acronyms[acronym] for acronym in part.acronyms]
        widest = np.array([len(acronym.senses) for acronym in acronyms])
        own = np.array([acronym.own for acronym in acronyms])
        sizes = np.maximum(own, num)
        senses = np.array([sense for acronym in acronyms for sense in acronym.senses])
        senses = senses[_places(widest) < np.repeat(sizes, widest)]
        # A lot depends on the example and the place alone, so it is the same at every Num.
        # RandomState, unlike NumPy's newer generators, promises the same stream in every version.
        by_place = np.random.RandomState(_TIE_SEED).randint(
            2**31, size=(int(sizes.max()), _LOT_CYCLE)
        )
        lots = by_place[_places(sizes), np.repeat(np.arange(len(sizes)) % _LOT_CYCLE, sizes)]
        return cls(part, sizes, own, senses, lots * sizes.max() + _places(sizes))

    @cached_property
    def starts(self) -> Integers:
        return np.cumsum(self.sizes) - self.sizes

    @cached_property
    def gold(self) -> Integers:
        return np.array(self.key.gold)

    def within(self, num: int) -> NDArray[np.bool_]:
        """For each candidate, whether the dictionary at a smaller Num has it too."""
        return _places(self.sizes) < np.repeat(np.maximum(self.own_sizes, num), self.sizes)

    def choose(self, scores: Floats) -> Integers:
        """Each example's winning place. Ties go by lot: dictionary order would leak the answer."""
        lots = np.where(self._is_best(scores), self.tie_lots, -1)
        return np.flatnonzero(self._is_best(lots)) - self.starts

    def predict(self, scores: Floats) -> Integers:
        return self.senses.take(self.starts + self.choose(scores))

    def ties(self, scores: Floats) -> int:
        return int((np.add.reduceat(self._is_best(scores).astype(int), self.starts) > 1).sum())

    def f1(self, scores: Floats) -> float:
        return mean_metrics(self.gold, self.predict(scores)).f1

    def _is_best(self, values: Floats | Integers) -> np.ndarray:
        best = np.repeat(np.maximum.reduceat(values, self.starts), self.sizes)
        return np.asarray(values == best)


def _places(sizes: Integers) -> Integers:
    """Each candidate's place within its example: 0, 1, 2, 0, 1 and so on."""
    return np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)


def slices(answers: Answers) -> dict[str, NDArray[np.bool_]]:
    seen = np.array(answers.key.seen_in_training)
    counts, sizes = np.array(answers.key.gold_training_count), answers.own_sizes
    deduplicated = answers.key.deduplicated
    return {
        SEEN_SENTENCE: seen,
        "Unseen sentence": ~seen,
        **({} if deduplicated is None else {DEDUPLICATED: np.array(deduplicated)}),
        "Up to 2 senses": sizes <= 2,
        "3 to 5 senses": (sizes > 2) & (sizes <= 5),
        "6 or more senses": sizes > 5,
        FREQUENT_SENSE: counts >= FREQUENT_FROM,
        RARE_SENSE: (counts > 0) & (counts < FREQUENT_FROM),
        UNSEEN_SENSE: counts == 0,
    }


@dataclass(frozen=True)
class Meanings:
    """For each example of a split, its gold class, and the class that each candidate answers.

    By meaning, a twin of the gold sense counts as right. A class is a group of senses that twins
    link. Being in the gold sense's group is not enough, because a truncation such as "University"
    links different meanings.
    """

    gold: Integers
    classes: list[dict[int, int]]

    @classmethod
    def of(cls, key: AnswerKey, split: str) -> "Meanings | None":
        """The meanings of a split, or None for a key that knows no twins."""
        part = key.splits[split]
        if any(key.acronyms[name].twins is None for name in part.acronyms):
            return None
        examples = list(zip(part.acronyms, part.gold, strict=True))
        found = {each: _classes(key.acronyms[each[0]], each[1]) for each in set(examples)}
        return cls(np.array([found[e][0] for e in examples]), [found[e][1] for e in examples])

    @property
    def twin_share(self) -> float:
        rows = zip(self.classes, self.gold.tolist(), strict=True)
        return round(100 * fmean(list(table.values()).count(gold) > 1 for table, gold in rows), 6)

    def metrics(self, predicted: Integers) -> Metrics:
        rows = [
            [table.get(sense, _NO_CLASS) for table, sense in zip(self.classes, row, strict=True)]
            for row in np.atleast_2d(predicted).tolist()
        ]
        return mean_metrics(self.gold, np.array(rows))

    def means_gold(self, answers: Answers) -> Floats:
        """1 for each candidate that is right by meaning, flat as `answers` has them."""
        classes = [each for table in self.classes for each in table.values()]
        return np.asarray(1.0 * (classes == np.repeat(self.gold, answers.sizes)))


def _classes(acronym: AcronymKey, gold: int) -> tuple[int, dict[int, int]]:
    """The gold sense's class, and the class that each sense counts as.

    A class is named by its lowest sense. A gold sense that the dictionary lacks is a class of its
    own.
    """
    senses = acronym.senses[: acronym.own]
    pairs = [(senses[first], senses[second]) for first, second in acronym.twins or []]
    groups = {sense: sense for sense in senses}
    for first, second in pairs:
        kept, merged = sorted((groups[first], groups[second]))
        groups = {sense: kept if group == merged else group for sense, group in groups.items()}
    right, own = {gold}.union(*(pair for pair in pairs if gold in pair)), groups.get(gold, gold)
    return own, {s: _NO_CLASS if g == own and s not in right else g for s, g in groups.items()}
