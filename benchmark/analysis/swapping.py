"""The paired test of two models: how often swapping their answers gives as wide an F1 gap.

Each sentence, with all its copies, is swapped or not by a coin. Tossing the coins takes too long
for thousands of pairs. But the gap is very nearly a sum with a term of either sign for each
sentence, and the tail of such a sum has a formula (Barndorff-Nielsen's saddlepoint, 1986).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from benchmark.core.metrics import Floats, Integers

FEWEST_DISTINCT_TERMS = 12
"""A sum of fewer different terms is too lumpy for the formula, so its coins are tossed."""
_CELLS_AT_ONCE = 15_000  # Larger arrays leave the cache, and come from the system each time.
_NODES, _NODE_WEIGHTS = np.polynomial.legendre.leggauss(24)
_POINTS, _POINT_WEIGHTS = (_NODES + 1) / 2, _NODE_WEIGHTS / 2


class SwapTest:
    def __init__(self, gold: Sequence[int], sentences: Sequence[int], seed: int) -> None:
        self._names, self.columns = np.unique(gold, return_inverse=True)
        self.senses, self.sizes = len(self._names), np.bincount(self.columns)
        self.sentences = np.unique(sentences, return_inverse=True)[1]
        self._seed = seed

    def columns_of(self, predicted: Integers) -> Integers:
        """Each answer's place among the gold senses. All other answers share one place more."""
        places = np.searchsorted(self._names, predicted).clip(max=self.senses - 1)
        return np.where(self._names[places] == predicted, places, self.senses)

    def p_value(self, first: Integers, second: Integers, resamples: int) -> tuple[float, bool]:
        """The p-value, and whether it is only an upper bound."""
        if not (pair := self.pair(first, second)):
            return 1.0, False
        terms = np.abs(pair.terms())
        if len(np.unique(np.round(terms / max(terms.max(), 1e-12), 2))) >= FEWEST_DISTINCT_TERMS:
            return _tail(terms, pair.gap), False
        bound, floor = _tail(terms, pair.gap - terms.max()), 1 / (resamples + 1)
        if bound < floor / 10 or (p := pair.resampled(resamples, self._seed)) <= floor:
            return min(bound, floor), True
        return p, False

    def pair(self, first: Integers, second: Integers) -> "_Pair | None":
        one, other = self.columns_of(first), self.columns_of(second)
        if not (differ := one != other).any():
            return None
        owners = np.unique(self.sentences[differ], return_inverse=True)[1]
        answers = np.concatenate([one[differ], other[differ]])
        is_right = answers == np.tile(self.columns[differ], 2)
        counts = answers < self.senses
        count = int(owners.max()) + 1
        cells, places = np.unique(
            (answers * count + np.tile(owners, 2))[counts], return_inverse=True
        )
        sides = np.repeat([0, len(cells)], len(owners))[counts] + places
        predicted, correct = (
            np.bincount(x, minlength=2 * len(cells)).reshape(2, -1)
            for x in (sides, sides[is_right[counts]])
        )
        agreed = one[~differ]
        shared = [
            np.bincount(x, minlength=self.senses + 1)[:-1]
            for x in (agreed, agreed[agreed == self.columns[~differ]])
        ]
        return _Pair(self.sizes, *np.divmod(cells, count), predicted, correct, *shared)


@dataclass(frozen=True)
class _Pair:
    """Two models' answers. A cell is a gold sense with a sentence on which they differ."""

    gold: Integers
    sense: Integers
    sentence: Integers
    predicted: Integers
    """How often each model gives the cell's sense in its sentence: `[2, cells]`."""
    correct: Integers
    shared_predicted: Integers
    """By sense, where the two agree."""
    shared_correct: Integers

    @cached_property
    def gap(self) -> float:
        first, second = (_f1(_sums(self.gold, *self._totals(side)), self.gold) for side in (0, 1))
        return float(abs(first - second))

    def terms(self) -> Floats:
        """For each sentence, how its answers widen the gap, on average over all other swaps.

        A sense's precision is 1 - wrong / predicted, and the mean of such a ratio is the integral
        of the mean of wrong * t ** (predicted - 1) from 0 to 1. That is a product over sentences.
        """
        touched, starts, rows = np.unique(self.sense, return_index=True, return_inverse=True)
        wrong = (self.predicted - self.correct)[..., None]
        powers = (_POINTS ** np.arange(self.predicted.max() + 1)[:, None])[self.predicted]
        factors = np.maximum(powers.mean(axis=0), 1e-300)
        wrongs = (wrong * powers).mean(axis=0) / factors
        shared_wrong = self.shared_predicted - self.shared_correct
        products = np.multiply.reduceat(factors, starts)
        products *= _POINTS ** (self.shared_predicted[touched, None] - 1.0)
        sums = np.add.reduceat(wrongs, starts) + shared_wrong[touched, None]
        losses = (
            products[rows] / factors * powers * (sums[rows] - wrongs + wrong)
        ) @ _POINT_WEIGHTS
        loss = shared_wrong / np.maximum(self.shared_predicted, 1)
        loss[touched] = (products * sums) @ _POINT_WEIGHTS
        recalls = self.correct / self.gold[self.sense]
        precision = 1 - loss.mean()
        recall = ((self.shared_correct / self.gold).sum() + recalls.sum() / 2) / len(self.gold)
        # F1 is taken as linear in precision and recall around their means.
        moves = recall**2 * (losses[1] - losses[0]) + precision**2 * (recalls[0] - recalls[1])
        scale = 200 / len(self.gold) / max(precision + recall, 1e-12) ** 2
        return np.asarray(scale * np.bincount(self.sentence, moves))

    def resampled(self, resamples: int, seed: int) -> float:
        """The p-value by tossing the coins, with the official F1 computed again each time."""
        touched, rows = np.unique(self.sense, return_inverse=True)
        moves = [
            scipy.sparse.csr_array((1.0 * (counts[1] - counts[0]), (rows, self.sentence)))
            for counts in (self.predicted, self.correct)
        ]

        def f1(side: int, predicted: Floats, correct: Floats) -> Floats:
            totals: list[Floats] = [self.gold.astype(float), *self._totals(side)]
            others = _sums(*(np.delete(counts, touched)[:, None] for counts in totals))
            gold, was_predicted, was_correct = (counts[touched, None] for counts in totals)
            sums = _sums(gold, was_predicted + predicted, was_correct + correct)
            return _f1(others + sums, self.gold)

        chance, sentences, as_wide = np.random.RandomState(seed), moves[0].shape[1], 0
        batch = max(_CELLS_AT_ONCE // sentences, 16)
        for done in range(0, resamples, batch):
            swapped = chance.randint(2, size=(sentences, min(batch, resamples - done)), dtype=bool)
            predicted, correct = (move @ swapped.astype(float) for move in moves)
            gaps = np.abs(f1(0, predicted, correct) - f1(1, -predicted, -correct))
            as_wide += int((gaps >= self.gap - 1e-9).sum())
        return (as_wide + 1) / (resamples + 1)

    def _totals(self, side: int) -> list[Floats]:
        """How often one model gives each sense, and how often rightly."""
        parts = (self.shared_predicted, self.predicted), (self.shared_correct, self.correct)
        return [
            np.asarray(a + np.bincount(self.sense, b[side], len(self.gold)), float)
            for a, b in parts
        ]


def _sums(gold: Floats | Integers, predicted: Floats, correct: Floats) -> Floats:
    """Precision and recall, summed over the senses. A sense never predicted has precision 1."""
    precision = 1 - (predicted - correct) / np.maximum(predicted, 1)
    return np.array([precision.sum(axis=0), (correct / gold).sum(axis=0)])


def _f1(sums: Floats, gold: Integers) -> Floats:
    precision, recall = 100 * sums / len(gold)
    return np.asarray(2 * precision * recall / np.maximum(precision + recall, 1e-12))


def _tail(terms: Floats, gap: float) -> float:
    """The chance that the terms, each with a random sign, add up to `gap` or more in size."""
    spread, least = float(np.sqrt(terms @ terms)), 2.0 ** (1 - np.count_nonzero(terms))
    if gap <= spread / 100:  # The saddlepoint formula divides by zero at zero.
        return float(2 * scipy.special.ndtr(-max(gap, 0) / spread)) if spread else 1.0
    steepest = 3 / float(np.median(terms[terms > 0]))
    if terms @ np.tanh(steepest * terms) <= gap:  # Near the largest sum, Chernoff's bound serves.
        return float(np.clip(2 * np.exp(_cumulant(terms, steepest) - steepest * gap), least, 1))
    tilt = scipy.optimize.brentq(lambda s: terms @ np.tanh(s * terms) - gap, 0, steepest)
    root = np.sqrt(2 * (tilt * gap - _cumulant(terms, tilt)))
    curvature = tilt * np.sqrt(terms**2 @ (1 - np.tanh(tilt * terms) ** 2))
    return float(np.clip(2 * scipy.special.ndtr(-root - np.log(curvature / root) / root), least, 1))


def _cumulant(terms: Floats, tilt: float) -> float:
    return float((np.logaddexp(tilt * terms, -tilt * terms) - np.log(2)).sum())
