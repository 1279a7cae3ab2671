"""Each equation of the paper, worked out here with plain transformers and NumPy."""

import numpy as np
import pytest
import torch
import transformers
from scipy.special import softmax

from benchmark.core.examples import Example, Labelled
from benchmark.core.pairs import pair_set
from benchmark.core.weighting import best_weight, f1_by_weight, fuse
from tests.baselines.test_fast_path import items_of
from tests.support.models import TINY, tiny_run

SENSES = ("convolutional neural network", "cable news network", "condensed nearest neighbor")
EXAMPLE = Example("1", "CNN is a kind of feedforward neural network", (0, 3), SENSES)
DATA = Labelled([EXAMPLE], [SENSES[0]])
EXPANDED = [f"{sense} is a kind of feedforward neural network" for sense in SENSES]


@pytest.fixture(scope="module")
def pooled():
    source = {"pretrained_model_name_or_path": TINY["model"], "revision": TINY["revision"]}
    bert = transformers.AutoModel.from_pretrained(**source).eval().requires_grad_(False)
    tokenize = transformers.AutoTokenizer.from_pretrained(**source)
    return lambda texts: np.array(
        [bert(**tokenize(text, return_tensors="pt"))[0][0].mean(0).numpy() for text in texts]
    )


def cosines(u, v):
    return (u * v).sum(1) / np.linalg.norm(u, axis=1) / np.linalg.norm(v, axis=1)


def probabilities(network, u, v):
    weight, bias = (each.detach().numpy() for each in network.classifier.parameters())
    return softmax(np.hstack([u, v, abs(u - v)]) @ weight.T + bias, axis=1)


def tower(kind="interpretation", **options):
    method = tiny_run(f"{kind}_combination", training={"dropout": 0.0}, **options).method
    return method, items_of(method, DATA)


def test_equation_1_u_and_v(pooled):
    method, items = tower()
    u, v = (each.detach().numpy() for each in method.network.embed(items))
    assert u == pytest.approx(pooled([EXAMPLE.text] * 3), abs=1e-5)
    assert v == pytest.approx(pooled(SENSES), abs=1e-5)


def test_equation_2_softmax_head(pooled):
    method, _ = tower(head="softmax")
    expected = probabilities(method.network, pooled([EXAMPLE.text] * 3), pooled(SENSES))
    assert method.score([EXAMPLE])[0] == pytest.approx(expected[:, 1], abs=1e-5)


def test_equation_3_total_loss(pooled):
    method, items = tower(head="softmax", beta=3.0, margin=0.9)
    u, v = pooled([EXAMPLE.text] * 3), pooled(SENSES)
    p, distance = probabilities(method.network, u, v), 1 - cosines(u, v)
    entropy = -np.log([p[0, 1], p[1, 0], p[2, 0]]).mean()
    contrastive = np.mean([distance[0] ** 2, *(0.9 - distance[1:]) ** 2]) / 2
    assert method.network.loss(items).item() == pytest.approx(entropy + 3 * contrastive, abs=1e-5)


def test_equation_4_contrastive_loss():
    """The distances are 0.4 for a correct pair, and 0.2 and 1 for wrong ones."""
    u, v = torch.tensor([[1.0, 0]] * 3), torch.tensor([[0.6, 0.8], [0.8, 0.6], [0, 1]])
    loss = tower()[0].network.contrastive(u, v, torch.tensor([1, 0, 0]))
    assert loss.item() == pytest.approx((0.4**2 + (0.5 - 0.2) ** 2 + 0) / 3 / 2)


@pytest.mark.parametrize(
    ("kind", "options", "others"),
    [
        ("interpretation", {}, SENSES),
        ("sentence", {}, EXPANDED),
        ("sentence", {"head": "softmax", "scored_by": "cosine"}, EXPANDED),
        ("sentence", {"scored_pairs": "interpretation"}, SENSES),
    ],
)
def test_equations_5_and_6_scores(kind, options, others, pooled):
    expected = cosines(pooled([EXAMPLE.text]), pooled(others))
    assert tower(kind, **options)[0].score([EXAMPLE])[0] == pytest.approx(expected, abs=1e-5)


def test_table_2_pairs():
    ((pairs, labels),) = pair_set(DATA, "sentence")
    assert (pairs.sentence, list(pairs.others), labels) == (EXAMPLE.text, EXPANDED, (1, 0, 0))


def test_equation_7_fusion():
    interpretation, sentence, weights = np.array([1.0, 0]), np.array([0.2, 0.6]), [0, 0.5, 0.9, 1]
    assert fuse(interpretation, sentence, 0.9) == pytest.approx([0.28, 0.54])
    curve = f1_by_weight(interpretation, sentence, weights, lambda row: 100 * row.argmax())
    assert curve == [0, 0, 100, 100] and best_weight(weights, curve) == 0.9


def test_the_other_pairs_are_scored_by_a_network_that_was_trained_as_usual(train, validation):
    usual, other = (
        tiny_run("sentence_combination", scored_pairs=kind) for kind in (None, "interpretation")
    )
    for run in (usual, other):
        run.fit(train, validation)
    assert other.details().curves == usual.details().curves
    assert other.score([EXAMPLE]) != usual.score([EXAMPLE])
