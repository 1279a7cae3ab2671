"""Any run's answers on the test split, and how certain their metrics are."""

from functools import cache

from benchmark.analysis.analysis_params import EvaluationSettings
from benchmark.analysis.fusion import Fusion, scores_of
from benchmark.analysis.score_reader import ScoreReader
from benchmark.analysis.statistics import Sample
from benchmark.core.metrics import Floats, Integers
from benchmark.core.prepared import UNPADDED


class Judge:
    def __init__(self, store: ScoreReader, fusion: Fusion, settings: EvaluationSettings) -> None:
        self.store, self.fusion, self.settings = store, fusion, settings
        self.test = store.answers("test", UNPADDED)
        self.sample = Sample(self.test.key.gold, self.test.key.sentence, settings.seed)
        self.places = cache(self._places)

    @property
    def runs(self) -> list[str]:
        return [*self.store.trained, *self.store.fusions, *self.store.external]

    def scores(self, run: str, seed: int) -> Floats:
        return scores_of(self.store, self.fusion, run, seed=seed)

    def predicted(
        self, run: str, num: int = UNPADDED, *, retrained: bool = False, split: str = "test"
    ) -> Integers:
        """The senses that the first seed's model chose."""
        answers = self.store.answers(split, num)
        return answers.senses.take(answers.starts + self.places(run, num, retrained, split))

    def f1_replicates(self, run: str, num: int, *, retrained: bool = False) -> Floats:
        return self.sample.replicates(self.predicted(run, num, retrained=retrained))["f1"]

    def _places(
        self, run: str, num: int = UNPADDED, retrained: bool = False, split: str = "test"
    ) -> Integers:
        """Where each answer stands among its example's candidates."""
        store = self.store
        scores = scores_of(
            store,
            self.fusion,
            run,
            split=split,
            seed=store.seeds_of(run)[0],
            num=num,
            retrained=retrained,
        )
        return store.answers(split, num).choose(scores)
