"""Any run's answers on the test split, and how certain their metrics are."""

from functools import cache

import numpy as np

from benchmark.analysis.analysis_params import EvaluationSettings
from benchmark.analysis.fusion import Fusion, scores_of
from benchmark.analysis.results import Difference
from benchmark.analysis.score_reader import ScoreReader
from benchmark.analysis.statistics import Estimate, Sample
from benchmark.core.metrics import Floats, Integers
from benchmark.core.prepared import UNPADDED


class Judge:
    def __init__(self, store: ScoreReader, fusion: Fusion, settings: EvaluationSettings) -> None:
        self.store, self.fusion, self.settings = store, fusion, settings
        self.test = store.answers("test", UNPADDED)
        self.sample = Sample(self.test.key.gold, self.test.key.sentence, settings.seed)
        self.places, self.by_seed = cache(self._places), cache(self._by_seed)
        self._replicates = cache(
            lambda answers: self.sample.replicates(np.frombuffer(answers, int))
        )

    @property
    def runs(self) -> list[str]:
        return [*self.store.trained, *self.store.fusions, *self.store.external]

    def scores(self, run: str, seed: int, split: str = "test") -> Floats:
        return scores_of(self.store, self.fusion, run, split=split, seed=seed)

    def predicted(
        self, run: str, num: int = UNPADDED, *, retrained: bool = False, split: str = "test"
    ) -> Integers:
        """The senses that the first seed's model chose."""
        answers = self.store.answers(split, num)
        return answers.senses.take(answers.starts + self.places(run, num, retrained, split))

    def replicates(self, predicted: Integers, metric: str = "f1") -> Floats:
        """`Sample.replicates` of one model's answers, or of a row of them for each seed."""
        return np.array(
            [self._replicates(row.tobytes())[metric] for row in np.atleast_2d(predicted)]
        )

    def f1_replicates(self, run: str, num: int, *, retrained: bool = False) -> Floats:
        return np.asarray(self.replicates(self.predicted(run, num, retrained=retrained))[0])

    def difference(self, first: Integers, second: Integers, resamples: int = 0) -> Difference:
        """In F1, between two sets of answers with a row for each seed.

        Two single models get the randomisation test. It cannot take in seeds, so the p of others
        comes from their interval.
        """
        estimate = Estimate.of_difference(self.replicates(first), self.replicates(second))
        resamples, is_bound = resamples or self.settings.resamples, False
        if len(first) == len(second) == 1:
            p = self.sample.p_value(first[0], second[0], resamples)
            is_bound = p <= 1 / (resamples + 1)
        else:
            p = estimate.p_value()
        seeds = (len(first), len(second))
        return Difference(f1=estimate.interval(), p=round(p, 9), p_is_bound=is_bound, seeds=seeds)

    def _by_seed(self, run: str, split: str = "test") -> Integers:
        """The chosen senses, with a row for each seed."""
        answers, seeds = self.store.answers(split, UNPADDED), self.store.seeds_of(run)
        return np.array([answers.predict(self.scores(run, seed, split)) for seed in seeds])

    def _places(
        self, run: str, num: int = UNPADDED, retrained: bool = False, split: str = "test"
    ) -> Integers:
        """Where each answer stands among its example's candidates."""
        store, seed = self.store, self.store.seeds_of(run)[0]
        scores = scores_of(
            store, self.fusion, run, split=split, seed=seed, num=num, retrained=retrained
        )
        return store.answers(split, num).choose(scores)
