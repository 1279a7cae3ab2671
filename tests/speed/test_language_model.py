"""The language ranker's trees of tokens, beside a plain pass for each text."""

import time
from statistics import median

import pytest
import torch

from baselines.common.neural.device import Device
from baselines.common.neural.likelihoods import TOKENS_PER_PASS, Likelihoods
from baselines.common.options import SMOLLM2, Training
from baselines.language_ranker import _texts
from benchmark.core.prepared import with_candidates
from benchmark.data.datasets import read_rows
from benchmark.data.dictionaries import read_dictionary
from tests.speed.test_expanding import sciad

EXAMPLES = 16


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


@pytest.mark.parametrize("precision", ["fp32", "fastest"])
def test_a_tree_beside_plain_passes(precision, benchmark, figures):
    """The rate counts the products of the linear layers and of the output layer."""
    rows = read_rows(sciad("dev.json"))[:EXAMPLES]
    examples = with_candidates(rows, read_dictionary(sciad("diction.json"))).examples
    texts = [text for e in examples for sense in e.candidates for text in _texts(e, sense)]
    device = Device.chosen_by(Training(precision=precision, threads=1))
    if f"language_model_{device.precision}" in figures:
        pytest.skip("fp32 is the fastest here")
    likelihoods, operations = Likelihoods(SMOLLM2, device), []
    for layer in (x for x in likelihoods.model.modules() if isinstance(x, torch.nn.Linear)):
        layer.register_forward_pre_hook(
            lambda own, given: operations.append(2 * given[0].numel() * own.out_features)
        )
    benchmark.pedantic(lambda: likelihoods.computed(texts), rounds=3)
    tree, gflop = benchmark.stats.stats.median, sum(operations) / 3e9
    likelihoods.shares = False
    plain = seconds(lambda: likelihoods.computed(texts))
    weights = [layer.mlp.up_proj.weight.detach() for layer in likelihoods.model.model.layers]
    given = weights[0].new_ones(TOKENS_PER_PASS["cpu"], weights[0].shape[1])
    products = median(
        seconds(lambda: [torch.nn.functional.linear(given, w) for w in weights][-1].sum().item())
        for _ in range(9)
    )
    rate = 2 * len(given) * sum(weight.numel() for weight in weights) / products / 1e9
    figures[f"language_model_{device.precision}"] = {
        "seconds_an_example": {
            "tree": round(tree / EXAMPLES, 2),
            "plain": round(plain / EXAMPLES, 2),
        },
        "product_gflops": round(rate),
        "share_of_product_rate": round(gflop / tree / rate, 2),
    }
    assert tree < plain
