"""Intervals for the official metric. Copies of a sentence stay together.

Intervals come from the jackknife. Most senses have one or two test examples, so a bootstrap
resample loses a third of them, and its intervals are shifted and too narrow.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import scipy  # It loads a submodule when that is first used, which most stages never do.
from numpy.typing import NDArray

from benchmark.analysis.swapping import SwapTest
from benchmark.core.metrics import Floats, Integers, from_sums, sense_terms

LEVEL = 0.05
MOST_JACKKNIFE_BLOCKS = 1_000
_SMALLEST_P = 1e-9
_KNOWN = 10**6
"""The degrees of freedom of a variance that is given, and not estimated here."""


class Interval(NamedTuple):
    value: float
    low: float
    high: float

    def negated(self) -> "Interval":
        return Interval(0 - self.value, 0 - self.high, 0 - self.low)


class Sample:
    """A test set: each example's gold sense, and a number that copies of a sentence share."""

    def __init__(self, gold: Sequence[int], sentences: Sequence[int], seed: int) -> None:
        self.swaps = SwapTest(gold, sentences, seed)
        lots = np.random.RandomState(seed).permutation(int(self.swaps.sentences.max()) + 1)
        self._blocks = lots[self.swaps.sentences] % MOST_JACKKNIFE_BLOCKS

    def replicates(self, predicted: Integers) -> dict[str, Floats]:
        """Each metric on the whole test set, and then without each block of sentences in turn.

        A block holds few senses, so only their terms are computed again.
        """
        gold, answers = self.swaps.columns, self.swaps.columns_of(predicted)
        width, blocks = self.swaps.senses + 1, int(self._blocks.max()) + 1
        touched = np.tile(self._blocks, 2) * width + np.concatenate([gold, answers])
        cells, places = np.unique(touched, return_inverse=True)
        of_gold, of_answers = np.split(places, 2)
        counted = (of_gold, of_answers, of_gold[gold == answers])
        in_cells = np.array([np.bincount(x, minlength=len(cells)) for x in counted], dtype=float)
        block, sense = np.divmod(cells, width)
        totals = np.array([np.bincount(sense, counts, width) for counts in in_cells])
        terms = sense_terms(*totals)
        changes = sense_terms(*(totals[:, sense] - in_cells)) - terms[:, sense]
        by_block = np.array([np.bincount(block + 1, row, blocks + 1) for row in changes])
        return from_sums(
            terms.sum(axis=1, keepdims=True) + by_block[:, : None if blocks > 1 else 1]
        )

    def mean_replicates(self, values: Floats, chosen: NDArray[np.bool_]) -> Floats:
        """As `replicates`, for the mean of `values` over the chosen examples."""
        blocks = np.unique(self._blocks[chosen], return_inverse=True)[1]
        sums, sizes = np.bincount(blocks, values[chosen]), np.bincount(blocks)
        left = (sums.sum() - sums) / np.maximum(sizes.sum() - sizes, 1)
        return np.concatenate([[sums.sum() / sizes.sum()], left])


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
        """Estimate a sum of terms. Each has a row of `Sample.replicates` for each seed.

        The seeds are paired if all terms have equally many, as a fusion's do.
        """
        terms = (np.sum(terms, axis=0),) if len(set(map(len, terms))) == 1 else terms
        whole = np.sum([term.mean(axis=0) for term in terms], axis=0)
        degrees = len(whole) - 2
        if degrees < 1:
            return cls(float(whole[0]), [(np.inf, 1)])
        test_set, seeds = degrees * whole[1:].var(), []
        for term in (term for term in terms if len(term) > 1):
            seeds.append((term[:, 0].var(ddof=1) / len(term), len(term) - 1))
            # The seeds' spread includes their noise on single examples, which must count once.
            luck = (term - term.mean(axis=0))[:, 1:].var(axis=1).mean()
            test_set -= degrees * luck / (len(term) - 1)
        return cls(float(whole[0]), [(max(test_set, 0), degrees), *seeds])

    def with_seed_noise(self, least: float) -> "Estimate":
        """With a known variance from the seeds: that measured here, or `least` if that is more."""
        test_set, *seeds = self.sources
        known = max(least, sum(variance for variance, _ in seeds))
        return Estimate(self.value, [test_set, (known, _KNOWN)]) if least else self

    def interval(self, among: int = 1) -> Interval:
        """The 95% interval, widened to hold together with `among - 1` others (Bonferroni)."""
        reach = min(self._reach(LEVEL / among), 100)
        ends = (self.value, self.value - reach, self.value + reach)
        return Interval(*(round(float(end), 6) for end in ends))

    def is_clear(self, among: int = 1) -> bool:
        """Whether `interval` leaves out zero."""
        return abs(self.value) > self._reach(LEVEL / among) + 1e-6

    def p_value(self) -> float:
        """The level at which the interval would just leave out zero."""

        def beyond(log_level: float) -> float:
            return self._reach(np.exp(log_level)) - abs(self.value)

        if abs(self.value) < 1e-9 or beyond(-1e-9) >= 0:
            return 1.0
        if beyond(lowest := np.log(_SMALLEST_P)) <= 0:
            return _SMALLEST_P
        return float(np.exp(scipy.optimize.brentq(beyond, lowest, -1e-9)))

    def _reach(self, level: float) -> float:
        return math.sqrt(sum(_student(n, level) ** 2 * part for part, n in self.sources))


@lru_cache(maxsize=1024)
def _student(degrees: int, level: float) -> float:
    return float(scipy.special.stdtrit(degrees, level / 2))


def interval(replicates: Floats) -> Interval:
    """A 95% interval from `Sample.replicates`, or from sums and differences of them.

    With a row for each seed, it is that of their mean.
    """
    return Estimate.of(np.atleast_2d(replicates)).interval()


def holm(p_values: Sequence[float]) -> list[float]:
    """The p-values, raised so that the chance of any false finding stays at the level."""
    order = np.argsort(p_values, kind="stable")
    adjusted = np.maximum.accumulate(np.take(p_values, order) * np.arange(len(order), 0, -1))
    return [round(min(float(p), 1), 6) for p in adjusted[np.argsort(order)]]
