"""Any run's answers on the test split, and how certain their metrics are."""

from functools import cache

import numpy as np

from benchmark.analysis.analysis_params import EvaluationSettings
from benchmark.analysis.fusion import Fusion, scores_of
from benchmark.analysis.results import Difference
from benchmark.analysis.score_reader import ScoreReader
from benchmark.analysis.slices import slices
from benchmark.analysis.statistics import Estimate, Sample
from benchmark.core.metrics import Floats, Integers
from benchmark.core.prepared import UNPADDED


class Judge:
    """Answers and statistics of a profile's runs. `paper_setting` says that it is the paper's."""

    def __init__(
        self,
        store: ScoreReader,
        fusion: Fusion,
        settings: EvaluationSettings,
        paper_setting: bool = False,
    ) -> None:
        self.paper_setting = paper_setting
        self.store, self.fusion, self.settings = store, fusion, settings
        self.test = store.answers("test", UNPADDED)
        self.sample = Sample(self.test.key.gold, self.test.key.sentence, settings.seed)
        self.places, self.by_seed = cache(self._places), cache(self._by_seed)
        self._replicates = cache(
            lambda answers: self.sample.replicates(np.frombuffer(answers, int))
        )
        self._swap_test = cache(
            lambda first, second, resamples: self.sample.swaps.p_value(
                np.frombuffer(first, int), np.frombuffer(second, int), resamples
            )
        )
        self.slices, self.accuracy_by_slice = slices(self.test), cache(self._accuracy_by_slice)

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

    def masked(self, run: str, num: int) -> Integers:
        """The answers of the model retrained at `num`, if it may not choose an added sense."""
        seed, padded = self.store.seeds_of(run)[0], self.store.answers("test", num)
        scores = scores_of(self.store, self.fusion, run, seed=seed, num=num, retrained=True)
        return self.test.predict(scores[padded.within(UNPADDED)])

    def f1_replicates(self, run: str, num: int, *, retrained: bool = False) -> Floats:
        return np.asarray(self.replicates(self.predicted(run, num, retrained=retrained))[0])

    def difference(self, first: Integers, second: Integers, resamples: int = 0) -> Difference:
        """The difference in F1 between two sets of answers, each with a row for each seed.

        Two single models get the swap test. That cannot take in seeds, so the p of others comes
        from their interval.
        """
        estimate = Estimate.of_difference(self.replicates(first), self.replicates(second))
        if len(first) == len(second) == 1:
            p, is_bound = self.swap_test(first[0], second[0], resamples)
        else:
            p, is_bound = estimate.p_value(), False
        seeds = (len(first), len(second))
        return Difference(
            f1=estimate.interval(), p=float(f"{p:.6g}"), p_is_bound=is_bound, seeds=seeds
        )

    def swap_test(
        self, first: Integers, second: Integers, resamples: int = 0
    ) -> tuple[float, bool]:
        """The p-value of two single models, and whether it is only a bound."""
        ordered = sorted((first.tobytes(), second.tobytes()))
        return self._swap_test(*ordered, resamples or self.settings.resamples)

    def _accuracy_by_slice(self, run: str) -> dict[str, Floats]:
        """For each slice that is a true part of the test set, a row of replicates for each seed."""
        right = 100.0 * (self.by_seed(run) == self.test.gold)
        return {
            name: np.array([self.sample.mean_replicates(row, part) for row in right])
            for name, part in self.slices.items()
            if 0 < part.mean() < 1
        }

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
