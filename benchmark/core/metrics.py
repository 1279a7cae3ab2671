"""The official metric of the SDU shared tasks, and two figures to read beside it.

Precision and recall are averaged over the gold senses, and F1 is the harmonic mean of the two
averages. A gold sense that is never predicted has precision 1, and a wrong answer that is no gold
sense costs no precision. Scikit-learn's macro F1 over the gold senses is `class_f1` here.
"""

from collections.abc import Hashable, Sequence
from dataclasses import astuple, dataclass

import numpy as np
from numpy.typing import NDArray

from benchmark.core.errors import BenchmarkError
from benchmark.core.examples import Labelled, Scores

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Metrics:
    """A run's metrics, in per cent."""

    precision: float
    recall: float
    f1: float
    accuracy: float
    class_f1: float

    def official(self) -> dict[str, float]:
        """One run's entry in `metrics.json`."""
        names = ("precision", "recall", "f1", "accuracy")
        return {name: round(getattr(self, name), 6) for name in names}


def measure(gold: Sequence[Hashable], predicted: Sequence[Hashable]) -> Metrics:
    """Score predictions against gold senses, which are compared exactly.

    >>> round(measure(["a", "a", "a", "b"], ["a", "a", "a", "a"]).f1, 2)
    63.64
    """
    if len(gold) != len(predicted):
        raise BenchmarkError(f"Expected {len(gold)} predictions, got {len(predicted)}.")
    if len(gold) == 0:
        raise BenchmarkError("Expected at least one example to score, got none.")
    classes = {sense: number for number, sense in enumerate(dict.fromkeys([*gold, *predicted]))}
    truth = np.array([classes[sense] for sense in gold])
    answers = np.array([classes[sense] for sense in predicted])
    counted = (truth, answers, truth[truth == answers])
    counts = (np.bincount(x, minlength=len(classes)).astype(np.float64) for x in counted)
    found = from_sums(sense_terms(*counts).sum(axis=-1))
    return Metrics(**{name: float(value) for name, value in found.items()})


def measure_scores(data: Labelled, scores: Sequence[Scores]) -> Metrics:
    """The metrics of a method's scores. A tie goes to the first candidate, so shuffle them."""
    rows = zip(data.examples, scores, strict=True)
    return measure(data.labels, [example.candidates[np.argmax(row)] for example, row in rows])


def mean_metrics(gold: Integers, predicted: Integers) -> Metrics:
    """The mean metrics of rows of answers, rounded so that no digit depends on a sum's order."""
    rows = [astuple(measure(gold.tolist(), row)) for row in np.atleast_2d(predicted).tolist()]
    return Metrics(*np.mean(rows, axis=0).round(6).tolist())


def sense_terms(gold: Floats, predicted: Floats, correct: Floats) -> Floats:
    """What each sense adds to the six sums that `from_sums` takes."""
    is_gold = gold > 0
    precision, recall = _ratio(correct, predicted, if_empty=1), _ratio(correct, gold)
    class_f1 = _ratio(2 * correct, gold + predicted)
    return np.array([precision * is_gold, recall, class_f1, is_gold, correct, gold])


def from_sums(sums: Floats) -> dict[str, Floats]:
    precision, recall, class_f1 = 100 * sums[:3] / sums[3]
    return {
        "precision": precision,
        "recall": recall,
        "f1": _ratio(2 * precision * recall, precision + recall),
        "accuracy": 100 * sums[4] / sums[5],
        "class_f1": class_f1,
    }


def _ratio(top: Floats, bottom: Floats, if_empty: float = 0) -> Floats:
    empty = np.full(np.shape(top), float(if_empty))
    return np.asarray(np.divide(top, bottom, out=empty, where=bottom > 0))
