"""Where a network runs, and in which precision."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

import torch
from numpy.typing import NDArray

from baselines.common.options import Precision, Training
from benchmark.core.errors import BenchmarkError


@dataclass(frozen=True)
class Device:
    kind: str
    precision: Precision

    @classmethod
    def chosen_by(cls, training: Training) -> "Device":
        available = available_devices()
        kind = available[0] if training.device == "auto" else training.device
        if kind not in available:
            raise BenchmarkError(
                f"training.device is {kind}, but PyTorch finds only {', '.join(available)}. "
                "Set it to auto."
            )
        if kind == "cpu" and training.precision == "fp16":
            raise BenchmarkError("fp16 needs a GPU. Set training.precision to auto or bf16.")
        if training.threads:
            torch.set_num_threads(training.threads)
        precision = _fastest_precision(kind) if training.precision == "auto" else training.precision
        return cls(kind, precision)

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

    def autocast(self) -> AbstractContextManager[Any]:
        dtype = torch.float16 if self.precision == "fp16" else torch.bfloat16
        return torch.autocast(self.kind, dtype, enabled=self.precision != "fp32")


def available_devices() -> list[str]:
    """Fastest first."""
    found = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available()}
    return [*(kind for kind, present in found.items() if present), "cpu"]


def to_device(array: NDArray[Any], device: torch.device) -> torch.Tensor:
    """Copy without waiting for the work that CUDA has queued."""
    tensor = torch.from_numpy(array)
    if device.type == "cuda":
        return tensor.pin_memory().to(device, non_blocking=True)
    return tensor.to(device)


def is_out_of_memory(error: RuntimeError) -> bool:
    # Only CUDA raises a type of its own.
    return any(sign in str(error) for sign in ("out of memory", "can't allocate memory"))


def _fastest_precision(kind: str) -> Precision:
    if kind == "cuda":
        return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
    if kind == "mps" and torch.backends.mps.is_macos_or_newer(14, 0):
        return "bf16"
    return "fp32"
