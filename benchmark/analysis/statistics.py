"""Intervals and paired tests for the official metric. Copies of a sentence stay together.

Intervals come from the jackknife. Most senses have one or two test examples, so a bootstrap
resample loses a third of them, and its intervals are shifted and too narrow.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import brentq
from scipy.special import stdtrit

from benchmark.core.metrics import Floats, Integers, from_counts

LEVEL = 0.05
MOST_JACKKNIFE_BLOCKS = 1_000
_SMALLEST_P = 1e-9
_CELLS_AT_ONCE = 15_000  # larger arrays leave the cache, and come from the system each time


class Interval(NamedTuple):
    value: float
    low: float
    high: float

    def negated(self) -> "Interval":
        return Interval(0 - self.value, 0 - self.high, 0 - self.low)


class Sample:
    """A test set: each example's gold sense, and a number that copies of a sentence share."""

    def __init__(self, gold: Sequence[int], sentences: Sequence[int], seed: int) -> None:
        self._gold = np.asarray(gold)
        self._senses, self._gold_columns = np.unique(self._gold, return_inverse=True)
        self._sentences = np.unique(sentences, return_inverse=True)[1]
        self._seed = seed
        count = int(self._sentences.max()) + 1
        lots = np.random.RandomState(seed).permutation(count)
        self._blocks = lots[self._sentences] % MOST_JACKKNIFE_BLOCKS

    def replicates(self, predicted: Integers) -> dict[str, Floats]:
        """Each metric on the whole test set, and then without each block of sentences in turn."""
        everything = slice(None)
        totals = [counts.toarray() for counts in self._counts(predicted, self._blocks, everything)]
        wholes = [counts.sum(axis=0, keepdims=True) for counts in totals]
        if len(totals[0]) == 1:
            return from_counts(*wholes)
        return from_counts(*(np.vstack([w, w - t]) for w, t in zip(wholes, totals, strict=True)))

    def mean_replicates(self, values: Floats, chosen: NDArray[np.bool_]) -> Floats:
        """As `replicates`, for the mean of `values` over the chosen examples."""
        blocks = np.unique(self._blocks[chosen], return_inverse=True)[1]
        sums, sizes = np.bincount(blocks, values[chosen]), np.bincount(blocks)
        left = (sums.sum() - sums) / np.maximum(sizes.sum() - sizes, 1)
        return np.concatenate([[sums.sum() / sizes.sum()], left])

    def p_value(self, first: Integers, second: Integers, resamples: int) -> float:
        """How often swapping the answers of random sentences gives as wide an F1 gap."""
        differ = first != second
        if not differ.any():
            return 1.0
        owners = np.unique(self._sentences[differ], return_inverse=True)[1]
        _, predicted_a, correct_a = self._counts(first, owners, differ)
        _, predicted_b, correct_b = self._counts(second, owners, differ)
        moves = [predicted_b - predicted_a, correct_b - correct_a]
        touched = np.flatnonzero((abs(moves[0]) + abs(moves[1])).sum(axis=0))
        moves = [move[:, touched].T.tocsr() for move in moves]
        one_row = np.zeros_like(self._gold)
        sides = [
            _Tally(
                [counts.toarray()[0] for counts in self._counts(x, one_row, slice(None))], touched
            )
            for x in (first, second)
        ]

        def gaps(swapped: Floats) -> Floats:
            predicted, correct = (move @ swapped for move in moves)
            return np.abs(sides[0].f1(predicted, correct) - sides[1].f1(-predicted, -correct))

        sentences = int(owners.max()) + 1
        observed = gaps(np.zeros((sentences, 1)))[0]
        chance, as_wide = np.random.RandomState(self._seed), 0
        batch = max(_CELLS_AT_ONCE // sentences, 16)
        for done in range(0, resamples, batch):
            swapped = chance.randint(2, size=(sentences, min(batch, resamples - done)), dtype=bool)
            as_wide += int((gaps(swapped.astype(float)) >= observed - 1e-9).sum())
        return (as_wide + 1) / (resamples + 1)

    def _counts(
        self, predicted: Integers, rows: Integers, chosen: slice | np.ndarray
    ) -> list[sparse.csr_array]:
        """Gold, predicted and correct counts of the chosen examples, by row and gold sense."""
        predicted, gold, columns = predicted[chosen], self._gold[chosen], self._gold_columns[chosen]
        answers = np.searchsorted(self._senses, predicted).clip(max=len(self._senses) - 1)
        shape = (rows.max() + 1, len(self._senses))
        return [
            sparse.csr_array((counted.astype(float), (rows, places)), shape=shape)
            for counted, places in [
                (np.ones_like(gold), columns),
                (self._senses[answers] == predicted, answers),
                (gold == predicted, columns),
            ]
        ]


class _Tally:
    """One system's counts, from which F1 is recomputed when those of the touched senses change."""

    def __init__(self, counts: Sequence[Floats], touched: Integers) -> None:
        self._senses = len(counts[0])
        self._gold, self._predicted, self._correct = (part[touched, None] for part in counts)
        self._others = _sums(*(np.delete(part, touched)[:, None] for part in counts))

    def f1(self, more_predicted: Floats, more_correct: Floats) -> Floats:
        sums = _sums(self._gold, self._predicted + more_predicted, self._correct + more_correct)
        precision, recall = 100 * (sums + self._others) / self._senses
        return np.asarray(2 * precision * recall / np.maximum(precision + recall, 1e-12))


def _sums(gold: Floats, predicted: Floats, correct: Floats) -> Floats:
    """Precision and recall, summed over the senses. A sense never predicted has precision 1."""
    precision = 1 - (predicted - correct) / np.maximum(predicted, 1)
    return np.array([precision.sum(axis=0), (correct / gold).sum(axis=0)])


@dataclass(frozen=True)
class Estimate:
    """A mean over training seeds, which is uncertain through the test set and through the seeds.

    Each source keeps its own Student's factor (Banerjee, 1961). With pooled degrees of freedom,
    intervals over three seeds covered only 90% in simulation.
    """

    value: float
    sources: list[tuple[float, int]]
    """The variance that each adds, with its degrees of freedom."""

    @classmethod
    def of(cls, *terms: Floats) -> "Estimate":
        """Of a sum of terms. Each has a row of `Sample.replicates` for each of its seeds."""
        whole = np.sum([term.mean(axis=0) for term in terms], axis=0)
        degrees = len(whole) - 2
        if degrees < 1:
            return cls(float(whole[0]), [(np.inf, 1)])
        test_set, seeds = degrees * whole[1:].var(), []
        for term in (term for term in terms if len(term) > 1):
            seeds.append((term[:, 0].var(ddof=1) / len(term), len(term) - 1))
            # A seed's luck on single examples is in that spread already.
            luck = (term - term.mean(axis=0))[:, 1:].var(axis=1).mean()
            test_set -= degrees * luck / (len(term) - 1)
        return cls(float(whole[0]), [(max(test_set, 0), degrees), *seeds])

    @classmethod
    def of_paired(cls, *terms: Floats) -> "Estimate":
        """Equally many seeds are paired, since a fusion shares its seeds with its parts."""
        is_paired = len(set(map(len, terms))) == 1
        return cls.of(np.sum(terms, axis=0)) if is_paired else cls.of(*terms)

    @classmethod
    def of_difference(cls, first: Floats, second: Floats) -> "Estimate":
        return cls.of_paired(first, -second)

    def interval(self, among: int = 1) -> Interval:
        """At 95%. It holds together with `among - 1` others (Bonferroni)."""
        reach = min(self._reach(LEVEL / among), 100)
        ends = (self.value, self.value - reach, self.value + reach)
        return Interval(*(round(float(end), 6) for end in ends))

    def p_value(self) -> float:
        """The level at which the interval would just leave out zero."""

        def beyond(log_level: float) -> float:
            return self._reach(np.exp(log_level)) - abs(self.value)

        if abs(self.value) < 1e-9 or beyond(-1e-9) >= 0:
            return 1.0
        lowest = np.log(_SMALLEST_P)
        return _SMALLEST_P if beyond(lowest) <= 0 else float(np.exp(brentq(beyond, lowest, -1e-9)))

    def _reach(self, level: float) -> float:
        return float(np.sqrt(sum(stdtrit(n, level / 2) ** 2 * part for part, n in self.sources)))


def interval(replicates: Floats, *, among: int = 1) -> Interval:
    """A 95% interval from `Sample.replicates`, or from sums and differences of them.

    With a row for each seed, it is that of their mean.
    """
    return Estimate.of(np.atleast_2d(replicates)).interval(among)


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false finding among them stays at the level."""
    order = np.argsort(p_values, kind="stable")
    adjusted = np.maximum.accumulate(np.take(p_values, order) * np.arange(len(order), 0, -1))
    return [round(min(float(p), 1), 6) for p in adjusted[np.argsort(order)]]
