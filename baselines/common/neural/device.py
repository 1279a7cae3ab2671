"""Where a network runs, and in which precision."""

import ctypes
import platform
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from baselines.common.options import Precision, Training
from benchmark.core.errors import BenchmarkError, first_line, warn_once

_NO_GPU = "PyTorch finds no GPU"
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


@dataclass(frozen=True)
class Device:
    kind: str
    precision: Precision

    @classmethod
    def chosen_by(cls, training: Training) -> "Device":
        """The device for these settings. `auto` takes CUDA if it works, and never MPS."""
        kind: str = training.device
        fault = cuda_fault() if kind in ("auto", "cuda") else None
        if kind == "auto":
            kind = "cpu" if fault else "cuda"
            if fault and not fault.startswith(_NO_GPU):
                warn_once(f"Running on the CPU, because {fault}.")
        elif kind not in available_devices():
            raise BenchmarkError(
                f"this run needs a GPU ({kind}), but {fault or 'PyTorch finds none'}. To run it "
                "without one all the same, set training.device to cpu."
            )
        if kind == "cuda":
            # cuDNN builds a plan for each new shape, and packed batches have hundreds of shapes.
            torch.backends.cuda.enable_cudnn_sdp(False)
        if kind == "cpu" and training.precision == "fp16":
            raise BenchmarkError("fp16 needs a GPU. Set training.precision to auto or bf16.")
        if training.threads:
            torch.set_num_threads(training.threads)
        return cls(kind, _precision_on(kind, training.precision))

    @property
    def scoring_tokens(self) -> int:
        """Tokens in a scoring batch: enough to fill a GPU, few enough to stay in a CPU's cache."""
        return {"cuda": 131_072, "mps": 16_384, "cpu": 1_024}[self.kind]

    def details(self) -> dict[str, Any]:
        """The fields of a run's `Details` that describe the device."""
        on_cuda = self.kind == "cuda"
        return {
            "device": torch.cuda.get_device_name() if on_cuda else self.kind,
            "precision": self.precision,
            "threads": torch.get_num_threads(),
            "peak_device_mb": torch.cuda.max_memory_allocated() / 1e6 if on_cuda else None,
        }

    @property
    def dtype(self) -> torch.dtype:
        return {"fp16": torch.float16, "bf16": torch.bfloat16}.get(self.precision, torch.float32)

    def autocast(self) -> AbstractContextManager[Any]:
        is_mixed = self.precision != "fp32"
        return torch.autocast(self.kind, self.dtype if is_mixed else None, enabled=is_mixed)


def available_devices() -> list[str]:
    """The kinds of device that work here, fastest first."""
    found = {"cuda": not cuda_fault(), "mps": torch.backends.mps.is_available()}
    return [*(kind for kind, present in found.items() if present), "cpu"]


@cache
def cuda_fault() -> str | None:
    """Why CUDA cannot be used. PyTorch calls it available even on a card that is too old."""
    if not torch.backends.cuda.is_built():
        return f"{_NO_GPU}: torch {torch.__version__} is built without CUDA"
    needs = f"torch {torch.__version__} is built for CUDA {torch.version.cuda}"
    try:
        torch.cuda.init()
    except RuntimeError as error:
        if "driver" in str(error) and "too old" in str(error):
            return f"the NVIDIA driver is too old: {needs} ({first_line(error):.90})"
        return f"{_NO_GPU} ({first_line(error):.90})"
    try:
        ones = torch.ones(8, 8, device="cuda")
        (ones @ ones).sum().item()
    except RuntimeError as error:
        card = f"the card {torch.cuda.get_device_name()}"
        own = "sm_{}{}".format(*torch.cuda.get_device_capability())
        if "no kernel image" in str(error):
            return (
                f"{card} ({own}) is too old: {needs}, and {', '.join(torch.cuda.get_arch_list())}"
            )
        return f"{card} fails a matrix product ({first_line(error):.90})"
    return None


def all_to_device(arrays: Sequence[NDArray[Any]], device: torch.device) -> list[torch.Tensor]:
    """Send several rows of integers to the device in one copy."""
    joined = to_device(np.concatenate(arrays, dtype=np.int64), device)
    return list(joined.split([len(array) for array in arrays]))


def to_device(array: NDArray[Any], device: torch.device) -> torch.Tensor:
    """Copy without waiting for the work that CUDA has queued."""
    tensor = torch.from_numpy(array)
    if device.type == "cuda":
        return tensor.pin_memory().to(device, non_blocking=True)
    return tensor.to(device)


def keep_freed_memory() -> None:
    """Stop glibc from returning each large tensor's pages, which the next step would fault in."""
    if platform.libc_ver()[0] == "glibc":
        for setting, size in ((_M_MMAP_THRESHOLD, 32 << 20), (_M_TRIM_THRESHOLD, 1 << 30)):
            ctypes.CDLL(None).mallopt(setting, size)


def is_autocast(kind: str) -> bool:
    return torch.amp.is_autocast_available(kind) and torch.is_autocast_enabled(kind)


def is_out_of_memory(error: RuntimeError) -> bool:
    # Only CUDA raises a type of its own.
    return any(sign in str(error) for sign in ("out of memory", "can't allocate memory"))


def _precision_on(kind: str, asked: Precision) -> Precision:
    """What `auto` and `fastest` stand for. Under `auto`, all CPUs compute alike, in fp32."""
    if asked not in ("auto", "fastest"):
        return asked
    if kind == "cpu" and asked == "fastest":
        found = torch.cpu.get_capabilities()
        return "bf16" if found.get("avx512_bf16") or found.get("amx_bf16") else "fp32"
    if kind == "cuda":
        return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
    if kind == "mps" and torch.backends.mps.is_macos_or_newer(14, 0):
        return "bf16"
    return "fp32"
