"""Any run's answers on the test split, and how certain their metrics are."""

from functools import cache

from benchmark.analysis.fusion import Fusion, scores_of
from benchmark.analysis.settings import EvaluationSettings
from benchmark.analysis.statistics import Sample
from benchmark.analysis.store import FUSED, Store
from benchmark.core.metrics import Floats, Integers
from benchmark.core.splits import UNPADDED


class Judge:
    def __init__(self, store: Store, fusion: Fusion, settings: EvaluationSettings) -> None:
        self.store, self.fusion, self.settings = store, fusion, settings
        self.test = store.answers("test", UNPADDED)
        self.sample = Sample(self.test.key.gold, self.test.key.sentence, settings.seed)
        self.places = cache(self._places)

    @property
    def runs(self) -> list[str]:
        fused = [f"{FUSED}-{encoder}" for encoder in self.store.fused_encoders]
        return [*self.store.trained, *fused, *self.store.external]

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
            store, self.fusion, run, split=split, seed=store.seeds[0], num=num, retrained=retrained
        )
        return store.answers(split, num).choose(scores)
