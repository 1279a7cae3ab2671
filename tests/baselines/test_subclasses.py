"""What a subclass of `FineTuned` adds takes effect, and is kept."""

import re
from collections import Counter

import pytest
import torch
from torch import nn

from baselines.binary_classification import BinaryClassification, CrossEncoder
from baselines.common.options import Pretrained, Training
from benchmark.core.errors import BenchmarkError
from benchmark.core.examples import Labelled
from benchmark.core.metrics import measure_scores
from tests.support.models import TINY


def new(kind, **training):
    return kind(Pretrained(**TINY), Training(**{"epochs": 0.5, "device": "cpu"} | training), seed=0)


class WithPriors(BinaryClassification):
    def fit(self, train, validation):
        self.counts, self.scale = Counter(train.labels), torch.tensor(0.5)
        self.word, self.tokenizer = re.compile(r"\w+"), self.network.encoder.tokenize
        super().fit(train, validation)

    def score(self, examples):
        rows = zip(examples, super().score(examples), strict=True)
        return [
            [s + float(self.scale) * self.counts[c] for s, c in zip(row, e.candidates, strict=True)]
            for e, row in rows
        ]


def test_what_is_kept_on_self_is_saved(train, validation, tmp_path):
    (method := new(WithPriors)).fit(train, validation)
    method.save(tmp_path)
    (loaded := new(WithPriors)).load(tmp_path)
    assert loaded.score(validation.examples) == method.score(validation.examples)
    method.extra = nn.Linear(1, 1)
    with pytest.raises(BenchmarkError, match=r"cannot save self\.extra"):
        method.save(tmp_path)


class Normalised(BinaryClassification):
    def new_network(self, encoder):
        network = super().new_network(encoder)
        network.classifier.insert(0, nn.BatchNorm1d(encoder.width))
        return network


def test_a_buffer_is_that_of_the_best_step(train):
    """Validated against wrong labels, the model only gets worse."""
    wrong = [next(s for s in example.candidates if s != label) for example, label in train]
    validation = Labelled(train.examples, wrong)
    method = new(Normalised, epochs=4, validate_every=4, learning_rate=1e-3)
    method.fit(train, validation)
    curve, best = dict(method.details().curves["validation_f1"]), method.details().best_step
    assert method.network.classifier[0].num_batches_tracked == best < max(curve)
    f1 = measure_scores(validation, method.score(validation.examples)).f1
    assert f1 == pytest.approx(curve[best])


def test_a_cross_encoders_own_loss_is_used_whichever_trainer_is_asked_for(train, monkeypatch):
    monkeypatch.setattr(CrossEncoder, "loss", lambda self, items: self.scores(items).mean())
    ours, asked = (
        new(BinaryClassification, trainer=x) for x in ("adbench", "sentence-transformers")
    )
    for method in (ours, asked):
        method.fit(train, train)
    assert asked.score(train.examples) == ours.score(train.examples)
    assert asked.details().trainer == "adbench"


def test_a_networks_tensors_keep_fractions():
    network = new(BinaryClassification).network
    assert (
        network.tensor([0.5, 2]).tolist() == [0.5, 2]
        and not network.tensor([1]).is_floating_point()
    )
