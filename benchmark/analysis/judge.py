"""Any run's answers on the test split, and how certain their metrics are."""

from collections import Counter
from functools import cache, partial
from typing import Any

import numpy as np

from benchmark.analysis.analysis_params import EvaluationSettings
from benchmark.analysis.answers import Meanings, slices
from benchmark.analysis.fusion import Fusion, scores_of
from benchmark.analysis.results import Contrast, Difference
from benchmark.analysis.run_names import SENTENCE
from benchmark.analysis.score_reader import ScoreReader
from benchmark.analysis.statistics import Estimate, Sample
from benchmark.core.errors import BenchmarkError, did_you_mean
from benchmark.core.metrics import Floats, Integers, Metrics, mean_metrics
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
        # Many runs give the same answers, which as bytes can be a cache's key.
        array: Any = partial(np.frombuffer, dtype=int)
        swaps = self.sample.swaps
        self._replicates = cache(lambda answers: self.sample.replicates(array(answers)))
        self._swap_test = cache(lambda a, b: swaps.p_value(array(a), array(b), settings.resamples))
        self.meanings = cache(partial(Meanings.of, store.key))
        self.slices, self.accuracy_by_slice = slices(self.test), cache(self._accuracy_by_slice)

    @property
    def runs(self) -> list[str]:
        return [*self.store.trained, *self.store.fusions, *self.store.external]

    def scores(self, run: str, seed: int, split: str = "test") -> Floats:
        return scores_of(self.store, self.fusion, run, split, seed)

    def predicted(self, run: str, num: int = UNPADDED, split: str = "test", **how: Any) -> Integers:
        """The senses that one model chose. `how` is as for `places`."""
        answers = self.store.answers(split, num)
        return answers.senses.take(answers.starts + self.places(run, num, split, **how))

    def _by_seed(self, run: str, split: str = "test", weight: float | None = None) -> Integers:
        """The chosen senses, with a row for each seed."""
        seeds = self.store.seeds_of(run)
        return np.array([self.predicted(run, split=split, seed=x, weight=weight) for x in seeds])

    def replicates(self, predicted: Integers, metric: str = "f1") -> Floats:
        """`Sample.replicates` of one model's answers, or of a row of them for each seed."""
        return np.array(
            [self._replicates(row.tobytes())[metric] for row in np.atleast_2d(predicted)]
        )

    def masked(self, run: str, num: int) -> Integers:
        """The answers of the model retrained at `num`, if it may not choose an added sense."""
        seed, padded = self.store.seeds_of(run)[0], self.store.answers("test", num)
        scores = scores_of(self.store, self.fusion, run, "test", seed, num, retrained=True)
        return self.test.predict(scores[padded.within(UNPADDED)])

    def f1_replicates(self, run: str, num: int) -> Floats:
        return self.replicates(self.predicted(run, num))

    def measure(self, predicted: Integers, split: str = "test") -> Metrics:
        return mean_metrics(self.store.answers(split, UNPADDED).gold, predicted)

    def validation(self, run: str) -> Metrics:
        return self.measure(self.by_seed(run, "validation"), "validation")

    def parameters(self, encoder: str) -> int:
        return self.store.record(f"{SENTENCE}-{encoder}").fits[0].details.parameters or 0

    def total(self, *terms: tuple[str, Floats]) -> Estimate:
        """The sum of some runs' signed replicates.

        A run is allowed `seed_spread` if it has a fine-tuned network that no other of them has.
        """
        networks = [self._networks(run) for run, _ in terms]
        uses = Counter(network for own in networks for network in own)
        seeds = [
            min(len(rows), *(len(self.store.seeds_of(network)) for network in alone))
            for own, (_, rows) in zip(networks, terms, strict=True)
            if (alone := [network for network in own if uses[network] == 1])
        ]
        noise = self.settings.seed_spread**2 * sum(1 / count for count in seeds)
        return Estimate.of(*(rows for _, rows in terms)).with_seed_noise(noise)

    def lead(self, first: str, second: str) -> Estimate:
        """The first run's F1 less the second's. Every interval of a pair of runs is this one."""
        ours, theirs = (self.replicates(self.by_seed(run)) for run in (first, second))
        return self.total((first, ours), (second, -theirs))

    def difference(self, first: str, second: str) -> Difference:
        """The lead with its test: by swapping answers, or with noise from seeds by its interval."""
        lead, answers = self.lead(first, second), (self.by_seed(first), self.by_seed(second))
        if len(lead.sources) == 1 == len(answers[0]) == len(answers[1]):
            ordered = sorted(rows[0].tobytes() for rows in answers)
            p, is_bound = self._swap_test(*ordered)
        else:
            p, is_bound = lead.p_value(), False
        seeds = len(answers[0]), len(answers[1])
        return Difference(f1=lead.interval(), p=float(f"{p:.6g}"), p_is_bound=is_bound, seeds=seeds)

    def contrast(self, first: str, second: str) -> Contrast:
        """How two runs differ on the test split. The p-value is for this pair alone."""
        ours, theirs = map(self.accuracy_by_slice, map(self.known, (first, second)))
        gaps = {name: Estimate.of(ours[name], -theirs[name]) for name in ours}
        right = [self.by_seed(run) == self.test.gold for run in (first, second)]
        a, b = (1.0 * side if len(right[0]) == len(right[1]) else side.mean(0) for side in right)
        return Contrast(
            **dict(self.difference(first, second)),
            only_first=round(float((a * (1 - b)).sum(axis=-1).mean()), 1),
            only_second=round(float((b * (1 - a)).sum(axis=-1).mean()), 1),
            slices={n: x.interval(len(gaps)) for n, x in gaps.items() if x.is_clear(len(gaps))},
        )

    def known(self, run: str) -> str:
        if run not in self.runs:
            hint = did_you_mean(run, self.runs) or f" The runs are {', '.join(self.runs)}."
            raise BenchmarkError(f"There are no scores of a run {run!r}.{hint}")
        return run

    def _networks(self, run: str) -> list[str]:
        parts = [] if run in self.store.external else self.store.trained_parts(run)
        return [part for part in parts if self.store.record(part).fits[0].details.best_step]

    def _accuracy_by_slice(self, run: str) -> dict[str, Floats]:
        """For each slice that is a true part of the test set, a row of replicates for each seed."""
        right = 100.0 * (self.by_seed(run) == self.test.gold)
        return {
            name: np.array([self.sample.mean_replicates(row, part) for row in right])
            for name, part in self.slices.items()
            if 0 < part.mean() < 1
        }

    def _places(
        self,
        run: str,
        num: int = UNPADDED,
        split: str = "test",
        seed: int | None = None,
        **how: Any,
    ) -> Integers:
        """Where each answer stands among its example's candidates, by default for the first seed.

        `how` may say that the model is `retrained`, or give a fusion another `weight`.
        """
        seed = self.store.seeds_of(run)[0] if seed is None else seed
        scores = scores_of(self.store, self.fusion, run, split, seed, num, **how)
        return self.store.answers(split, num).choose(scores)
