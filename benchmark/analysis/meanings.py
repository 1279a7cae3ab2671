"""Scores by meaning: an answer that is a twin of the gold sense counts as the gold sense."""

from dataclasses import dataclass
from statistics import fmean

import numpy as np

from benchmark.analysis.answers import Answers
from benchmark.core.metrics import Floats, Integers, Metrics, mean_metrics
from benchmark.data.answer_key import AnswerKey


@dataclass(frozen=True)
class Meanings:
    """For each example of a split, the meaning of each of its senses, by the senses' numbers."""

    of_sense: list[dict[int, int]]
    gold: Integers

    @classmethod
    def of(cls, key: AnswerKey, split: str) -> "Meanings | None":
        """None for a key of version 0.1, which knows no twins."""
        part = key.splits[split]
        acronyms = {name: key.acronyms[name] for name in part.acronyms}
        if not all(acronym.meanings for acronym in acronyms.values()):
            return None
        tables = {
            name: dict(zip(a.senses, a.meanings, strict=False)) for name, a in acronyms.items()
        }
        of_sense = [tables[name] for name in part.acronyms]
        return cls(of_sense, _merged(of_sense, np.array(part.gold)))

    @property
    def twin_share(self) -> float:
        rows = zip(self.of_sense, self.gold.tolist(), strict=True)
        return round(100 * fmean(list(table.values()).count(gold) > 1 for table, gold in rows), 6)

    def metrics(self, predicted: Integers) -> Metrics:
        rows = [_merged(self.of_sense, row) for row in np.atleast_2d(predicted)]
        return mean_metrics(self.gold, np.array(rows))

    def means_gold(self, answers: Answers) -> Floats:
        """1 for each candidate with the gold meaning, flat as `answers` has them."""
        meanings = [meaning for table in self.of_sense for meaning in table.values()]
        return np.asarray(1.0 * (meanings == np.repeat(self.gold, answers.sizes)))


def _merged(of_sense: list[dict[int, int]], senses: Integers) -> Integers:
    """A gold sense that the dictionary lacks stands for itself."""
    return np.array([table.get(s, s) for table, s in zip(of_sense, senses.tolist(), strict=True)])
