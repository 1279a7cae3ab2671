"""adbench beside sentence-transformers, on the same SciAD examples, batches and settings."""

import random
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean, median

import pytest
import torch

from baselines.common.neural import packed_bert
from baselines.common.neural.device import Device
from baselines.common.neural.items import make_items, training_steps
from baselines.common.options import Training
from baselines.common.run import Run
from benchmark.core.examples import Labelled
from benchmark.core.pairs import pair_set
from benchmark.core.prepared import with_candidates
from benchmark.data.datasets import read_rows
from benchmark.data.dictionaries import read_dictionary
from benchmark.data.padding import added_senses, padded
from benchmark.data.sources import DOWNLOADS, obtain
from tests.speed import stock
from tests.support.counting import counted_step

NUM = 10
SIDES = ["stock", "ours"]
TRAINING = {
    "like_for_like": ("sentence_combination", "shuffled"),
    "sentence": ("sentence_combination", "grouped"),
    "interpretation": ("interpretation_combination", "grouped"),
    "binary": ("binary_classification", "grouped"),
}
SCORING = {"sensitivity": "sentence_combination", "sensitivity_binary": "binary_classification"}


@dataclass(frozen=True)
class Workload:
    encoder: str
    training: Training
    train: Labelled
    padded: Labelled

    def ours(self, method, batching="grouped"):
        """With its weights loaded: neither side is timed for that."""
        training = self.training.model_dump() | {"batching": batching}
        run = Run(method, {"encoder": self.encoder, "training": training}, seed=0)
        run.load_pretrained()
        return run

    def steps(self, method):
        """The batches that `Run.fit` makes."""
        pairs = list(pair_set(self.train.shuffled(), method.pair_kind))
        items = make_items(pairs, method.inputs, method.network.encoder.tokenize)
        return training_steps(items, method.training, seed=0, listwise=False)

    def work(self, name, side):
        settings = self.encoder, self.training
        if name in SCORING:
            if side == "ours":
                return partial(self.ours(SCORING[name]).score, self.padded.examples)
            score = stock.score_tower if name == "sensitivity" else stock.score_cross_encoder
            return score(*settings, self.padded)
        run = self.ours(*TRAINING[name])
        if side == "ours":
            return partial(run.fit, self.train, self.train.take([0]))
        train = stock.train_cross_encoder if name == "binary" else stock.train_tower
        return train(*settings, self.steps(run.method))


@pytest.fixture(scope="session")
def workload(request):
    option = request.config.getoption
    dictionary = read_dictionary(obtain(Path("data/sciad"), "diction.json", DOWNLOADS))
    rows = read_rows(obtain(Path("data/sciad"), "dev.json", DOWNLOADS), dictionary)
    added = added_senses(dictionary, [], (row.text for row in rows), NUM, seed=0)
    lean = {} if option("--paper-settings") else {"dropout": 0.0, "freeze_word_embeddings": True}
    settings = {"epochs": 1, "validate_every": 10**9, "threads": option("--threads")}
    training = Training.model_validate(settings | lean)

    def of(sample):
        scored = with_candidates(sample[: len(sample) // 2], padded(dictionary, added, NUM))
        return Workload(option("--encoder"), training, with_candidates(sample, dictionary), scored)

    for side in SIDES:  # the first call pays for imports and kernels
        of(rows[:2]).work("interpretation", side)()
    count = option("--examples") or (160 if Device.chosen_by(training).kind == "cpu" else 4_000)
    return of(random.Random(0).sample(rows, count))


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("name", [*TRAINING, *SCORING])
def test_speed(timer, workload, name, side):
    timer(name, side, lambda: workload.work(name, side))


def test_what_a_step_asks_of_the_host(workload, figures, monkeypatch):
    """With the paper's batches, in the buckets that a GPU gets."""
    monkeypatch.setattr(packed_bert, "_BUCKET_SPREAD", {})
    method = workload.ours(*TRAINING["like_for_like"]).method
    steps, network = workload.steps(method)[:10], method.network
    figures["operators_a_step"] = fmean(counted_step(network, step).operators for step in steps)
    network.to("meta")
    figures["copies_a_step"] = max(counted_step(network, step).copies for step in steps)
    assert figures["copies_a_step"] <= 2


def test_the_machines_rate_of_matrix_products(workload, figures):
    """For the feed-forward layer and an average step. oneDNN is timed beside PyTorch's default."""
    method = workload.ours(*TRAINING["like_for_like"]).method
    steps, layers = workload.steps(method), method.network.encoder.transformer.encoder.layer
    tokens = fmean(sum(map(len, {s for item in step for s in item.sequences()})) for step in steps)
    weights = sum(weight.numel() for weight in layers.parameters() if weight.dim() == 2)
    # A weight takes part in three products, each of a multiplication and an addition.
    figures |= {"steps": len(steps), "step_gflop": round(6 * weights * tokens / 1e9, 2)}
    weight = layers[0].intermediate.dense.weight.detach()
    inputs, outputs = (torch.randn(round(tokens), n, device=weight.device) for n in weight.T.shape)
    products = [(inputs, weight), (outputs, weight.T), (outputs.T, inputs.T)]
    kernels = {"default": torch.nn.functional.linear}
    if method.device.kind == "cpu" and torch.backends.mkldnn.is_available():
        kernels["oneDNN"] = lambda a, b: torch.ops.mkldnn._linear_pointwise(
            a, b, None, "none", [], ""
        )

    def gflops(kernel):
        start = time.perf_counter()
        with method.device.autocast():
            results = [kernel(*pair) for pair in 10 * products]
        results[-1][0, 0].item()  # waits for a GPU
        return 60 * weight.numel() * len(inputs) / (time.perf_counter() - start) / 1e9

    rounds = [{name: gflops(kernel) for name, kernel in kernels.items()} for _ in range(15)]
    figures["product_gflops"] = {
        name: round(median(r[name] for r in rounds), 1) for name in kernels
    }
    assert min(figures["product_gflops"].values()) > 0
