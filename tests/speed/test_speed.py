"""adbench beside sentence-transformers, on the same SciAD examples and settings."""

import random
from dataclasses import dataclass
from pathlib import Path

import pytest

from baselines.common.neural.device import available_devices
from baselines.common.options import Training
from baselines.common.run import Run
from benchmark.core.examples import Labelled
from benchmark.core.pairs import PairKind
from benchmark.core.prepared import Row, with_candidates
from benchmark.data.datasets import read_rows
from benchmark.data.dictionaries import read_dictionary
from benchmark.data.padding import added_senses, padded
from benchmark.data.sources import obtain
from stages.common.downloads import DOWNLOADS
from tests.speed import stock
from tests.speed.conftest import Timer

NUMS = range(3, 11)
SIDES = ["stock", "ours"]
TRAINING = {
    "sentence": ("sentence_combination", "grouped"),
    "interpretation": ("interpretation_combination", "grouped"),
    "binary": ("binary_classification", "grouped"),
    "shuffled": ("sentence_combination", "shuffled"),
}
SCORING = {"sensitivity": "sentence_combination", "sensitivity_binary": "binary_classification"}


@dataclass(frozen=True)
class Workload:
    encoder: str
    training: Training
    train: Labelled
    padded: list[Labelled]

    def ours(self, method: str, batching: str = "grouped") -> Run:
        """With its weights loaded: neither side is timed for that."""
        training = self.training.model_dump() | {"batching": batching}
        run = Run(method, {"encoder": {"model": self.encoder}, "training": training}, seed=0)
        run.score(self.train.examples[:1])
        return run

    def work(self, name: str, side: str) -> stock.Work:
        if side == "stock":
            return self._stock(name)
        if name in SCORING:
            scorer = self.ours(SCORING[name])
            return lambda: scorer.score(self.padded[-1].examples)
        run = self.ours(*TRAINING[name])
        one_example = Labelled(self.train.examples[:1], self.train.labels[:1])
        return lambda: run.fit(self.train, one_example)

    def _stock(self, name: str) -> stock.Work:
        settings = self.encoder, self.training
        if name == "sensitivity":
            return stock.score_tower(*settings, self.padded)
        if name == "sensitivity_binary":
            return stock.score_cross_encoder(*settings, self.padded)
        if name == "binary":
            return stock.train_cross_encoder(*settings, self.train)
        kind: PairKind = "interpretation" if name == "interpretation" else "sentence"
        return stock.train_tower(*settings, self.train, kind)


@pytest.fixture(scope="session")
def workload(request: pytest.FixtureRequest) -> Workload:
    option = request.config.getoption
    dictionary = read_dictionary(obtain(Path("data/sciad"), "diction.json", DOWNLOADS))
    rows = read_rows(obtain(Path("data/sciad"), "dev.json", DOWNLOADS), dictionary)
    added = added_senses(dictionary, [], (row.text for row in rows), max(NUMS), seed=0)
    lean = {} if option("--paper-settings") else {"dropout": 0.0, "freeze_word_embeddings": True}
    training = Training.model_validate({"epochs": 1, "validate_every": 10**9} | lean)

    def of(sample: list[Row]) -> Workload:
        scored = sample[: max(len(sample) // 16, 1)]  # stock encodes 120 texts for each
        by_num = [with_candidates(scored, padded(dictionary, added, num)) for num in NUMS]
        return Workload(option("--encoder"), training, with_candidates(sample, dictionary), by_num)

    for side in SIDES:  # the first call pays for imports and kernels
        of(rows[:2]).work("interpretation", side)()
    count = option("--examples") or (320 if available_devices()[0] == "cpu" else 4_000)
    return of(random.Random(0).sample(rows, count))


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("name", [*TRAINING, *SCORING])
def test_speed(timer: Timer, workload: Workload, name: str, side: str) -> None:
    timer(name, side, lambda: workload.work(name, side))
