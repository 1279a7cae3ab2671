"""The CUDA path without a GPU: fake tensors compute nothing, but refuse to mix devices."""

import re

import numpy as np
import pytest
import torch
from torch._subclasses.fake_tensor import FakeTensor, FakeTensorMode
from torch.utils._python_dispatch import TorchDispatchMode

from adbench.commands import methods
from adbench.running import self_check
from baselines.common.neural import packed_bert, siamese
from baselines.common.neural.network import Network
from benchmark.core.errors import BenchmarkError
from tests.baselines.test_fast_path import items_of
from tests.support.models import tiny_run

PRODUCTS = {torch.ops.aten.mm.default, torch.ops.aten.addmm.default, torch.ops.aten.bmm.default}


@pytest.fixture(autouse=True)
def what_fake_tensors_lack(monkeypatch):
    """Pinned memory; and square brackets, which ask for the real device in a build without CUDA."""

    def indexed(tensor, index):
        return tensor.new_empty(np.empty(tensor.shape)[index].shape)

    monkeypatch.setattr(torch.Tensor, "pin_memory", lambda tensor: tensor)
    monkeypatch.setattr(FakeTensor, "__getitem__", indexed, raising=False)


class Bf16Hardware(TorchDispatchMode):
    """Multiplies bf16 matrices in fp32 and rounds, as a GPU does. Emulating that is far slower."""

    def __torch_dispatch__(self, operator, types, args=(), kwargs=None):
        if operator in PRODUCTS and args[0].dtype == torch.bfloat16:
            return operator(*(matrix.float() for matrix in args), **kwargs or {}).bfloat16()
        return operator(*args, **kwargs or {})


@pytest.fixture
def quick_bf16():
    with Bf16Hardware():
        yield


def forward_on_cuda(name, data, **options):
    """The loss and the scores, under CUDA's autocast to fp16."""
    run = tiny_run(name, training={"epochs": 0.01}, **options)
    run.fit(data, data)
    network, items = run.method.network, items_of(run.method, data)
    torch.set_autocast_enabled("cuda", True)
    try:
        with FakeTensorMode(allow_non_fake_inputs=True), torch.no_grad():
            for module in network.modules():
                for key, weight in module.named_parameters(recurse=False):
                    module._parameters[key] = torch.empty(weight.shape, device="cuda")
            return network.loss(items), network.scores(items), sum(map(len, items))
    finally:
        torch.set_autocast_enabled("cuda", False)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("sentence_combination", {}),
        ("interpretation_combination", {"head": "softmax"}),
        ("binary_classification", {}),
        ("multi_class", {}),
        ("span_prediction", {}),
        ("exemplar_ranker", {}),
    ],
)
def test_the_forward_pass_stays_on_the_gpu_with_masks_in_its_precision(
    name, options, validation, monkeypatch
):
    attend, masks = packed_bert.scaled_dot_product_attention, set()

    def watched(query, key, value, mask, dropout):
        masks.add((query.dtype, mask.dtype))
        return attend(query, key, value, mask, dropout)

    monkeypatch.setattr(packed_bert, "scaled_dot_product_attention", watched)
    loss, scores, pairs = forward_on_cuda(name, validation, **options)
    assert (loss.device.type, scores.device.type, scores.shape) == ("cuda", "cuda", (pairs,))
    assert masks == {(torch.float16, torch.float16)}


def test_a_tensor_left_on_the_cpu_is_caught(validation, monkeypatch):
    def labels(_, items):
        return torch.ones(sum(map(len, items)))

    monkeypatch.setattr(siamese.CosineTower, "labels", labels)
    with pytest.raises(RuntimeError, match="device"):
        forward_on_cuda("sentence_combination", validation)


def test_the_self_check_passes_under_mixed_precision(quick_bf16):
    """Most processors only emulate bf16, so all checks are made for one network alone."""
    checks = self_check.checks("cpu", "bf16")
    chosen = [check for title, check in checks if re.search("tower:|saved|weights", title)]
    assert [check() for check in chosen] == [None] * 16


@pytest.mark.parametrize("factor", [0, -1], ids=["zeroed", "reversed"])
@pytest.mark.parametrize("kind", list(self_check.NETWORKS)[:6])
def test_the_self_check_notices_a_wrong_gradient(kind, factor, monkeypatch, quick_bf16):
    def forward(network, items):
        loss = network.loss(items)
        if torch.is_autocast_enabled("cpu"):
            loss.register_hook(lambda gradient: factor * gradient)
        return {"loss": loss}

    monkeypatch.setattr(Network, "forward", forward)
    with pytest.raises(BenchmarkError, match="from the CPU's, which moved"):
        dict(self_check.checks("cpu", "bf16"))[f"{kind}: its weights move as on the CPU"]()


def test_the_self_check_gives_its_own_flags_as_the_remedy(monkeypatch):
    monkeypatch.setattr("baselines.common.neural.device.available_devices", lambda: ["cpu"])
    with pytest.raises(BenchmarkError, match="set --device to cpu"):
        methods.self_check()
    with pytest.raises(BenchmarkError, match="Set --precision to auto or bf16"):
        methods.self_check("cpu", "fp16")


def test_the_self_check_notices_a_device_that_computes_wrongly(monkeypatch, quick_bf16):
    embed = siamese.CosineTower.embed

    def wrong_in_mixed_precision(network, items):
        u, v = embed(network, items)
        return u, -v if torch.is_autocast_enabled("cpu") else v

    monkeypatch.setattr(siamese.CosineTower, "embed", wrong_in_mixed_precision)
    scores, losses, *_ = self_check.checks("cpu", "bf16")
    for _, check in (scores, losses):
        with pytest.raises(BenchmarkError, match=r"the tolerance is 0\.05"):
            check()
