"""The choice of a device. PyTorch's answers about GPUs are stood in for."""

import pytest
import torch

from baselines.common.neural import device
from baselines.common.neural.device import Device, cuda_fault
from baselines.common.options import Training
from baselines.common.run import Run
from benchmark.core.errors import BenchmarkError


@pytest.fixture
def cuda(monkeypatch):
    """Takes the messages with which starting CUDA, and then its first operation, fail."""
    ones = torch.ones

    def failing(message, result=None):
        if message:
            raise RuntimeError(message)
        return result

    def pretend(start=None, operation=None):
        monkeypatch.setattr(torch.backends.cuda, "is_built", lambda: True)
        monkeypatch.setattr(torch, "ones", lambda *size, device: failing(operation, ones(*size)))
        answers = {
            "init": lambda: failing(start),
            "get_device_name": lambda: "Tesla V100",
            "get_device_capability": lambda: (7, 0),
            "get_arch_list": lambda: ["sm_75", "sm_80"],
            "is_bf16_supported": lambda including_emulation: False,
        }
        for name, answer in answers.items():
            monkeypatch.setattr(torch.cuda, name, answer)
        cuda_fault.cache_clear()

    yield pretend
    cuda_fault.cache_clear()
    torch.backends.cuda.enable_cudnn_sdp(True)


@pytest.mark.parametrize(
    ("faults", "message"),
    [
        (
            {"start": "The NVIDIA driver on your system is too old (found version 12040)."},
            "driver is too old.*12040",
        ),
        (
            {"operation": "CUDA error: no kernel image is available"},
            r"Tesla V100 \(sm_70\) is too old.*sm_75",
        ),
    ],
)
def test_a_driver_or_card_that_is_too_old_is_named(faults, message, cuda, capsys):
    cuda(**faults)
    with pytest.raises(BenchmarkError, match=message):
        Device.chosen_by(Training(device="cuda"))
    assert Device.chosen_by(Training()).kind == "cpu" and "too old" in capsys.readouterr().err


def test_a_working_card_is_taken_without_cudnn_attention(cuda):
    cuda()
    assert Device.chosen_by(Training()) == Device("cuda", "fp16")
    assert not torch.backends.cuda.cudnn_sdp_enabled()


def test_mps_has_to_be_asked_for(monkeypatch):
    monkeypatch.setattr(device, "cuda_fault", lambda: "PyTorch finds no GPU")
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)
    kinds = [Device.chosen_by(Training(device=d, precision="fp32")).kind for d in ("auto", "mps")]
    assert kinds == ["cpu", "mps"]


@pytest.mark.parametrize(
    ("instructions", "asked", "expected"),
    [
        ("avx512_bf16", "fastest", "bf16"),
        ("amx_bf16", "fastest", "bf16"),
        ("avx2", "fastest", "fp32"),
        ("avx512_bf16", "auto", "fp32"),
    ],
)
def test_a_cpu_takes_bf16_only_if_it_has_it_and_is_asked(
    instructions, asked, expected, monkeypatch
):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {instructions: True})
    assert Device.chosen_by(Training(device="cpu", precision=asked)).precision == expected


def test_t5_is_kept_out_of_fp16():
    run = Run("generative", {"model": "google/flan-t5-small", "training": {}}, seed=0)
    run.method.device = Device("cpu", "fp16")
    run.load_pretrained()
    assert run.details().precision == "fp32"
