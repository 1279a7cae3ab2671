"""Scores by meaning: an answer that is a twin of the gold sense counts as the gold sense.

F1 averages over classes, and a class is a group of senses that twins link. Being in the gold
sense's group is not enough, because a truncation such as "University" links different meanings.
"""

from dataclasses import dataclass
from statistics import fmean

import numpy as np

from benchmark.analysis.answers import Answers
from benchmark.core.metrics import Floats, Integers, Metrics, mean_metrics
from benchmark.data.answer_key import AcronymKey, AnswerKey

_NO_CLASS = -1


@dataclass(frozen=True)
class Meanings:
    """For each example of a split, its gold class, and the class that each candidate answers."""

    gold: Integers
    classes: list[dict[int, int]]

    @classmethod
    def of(cls, key: AnswerKey, split: str) -> "Meanings | None":
        """The meanings of a split, or None for a key of version 0.1, which knows no twins."""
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
