"""What training has achieved so far, and the checkpoint that lets it go on."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path

from safetensors.torch import load_file, save_file
from torch import Tensor

from benchmark.core.documents import Document

_PROGRESS_FILE = "progress.json"
_BEST_FILE = "best.safetensors"


class Progress(Document):
    FORMAT = "adbench-progress"

    step: int = 0
    best_step: int = 0
    best_f1: float = -1
    curves: dict[str, list[tuple[int, float]]] = {}
    seconds: float = 0
    cpu_seconds: float = 0


@dataclass(frozen=True)
class Checkpoint:
    progress: Progress = field(default_factory=Progress)
    best_weights: dict[str, Tensor] = field(default_factory=dict)
    folder: Path | None = None


def latest_checkpoint(parent: Path | None) -> Checkpoint:
    """The newest complete checkpoint under `parent`, or the start of training."""
    marks = parent.glob(f"checkpoint-*/{_PROGRESS_FILE}") if parent else []
    complete = {mark.parent: Progress.read(mark) for mark in marks}
    if not complete:
        return Checkpoint()
    folder = max(complete, key=lambda name: complete[name].step)
    best = {name: weight.clone() for name, weight in load_file(folder / _BEST_FILE).items()}
    return Checkpoint(complete[folder], best, folder)


def complete_checkpoint(parent: Path, progress: Progress, best_weights: dict[str, Tensor]) -> None:
    """Finish what the trainer wrote. Only when the mark is in place do older checkpoints go."""
    folder = parent / f"checkpoint-{progress.step}"
    save_file(best_weights, folder / _BEST_FILE)
    progress.write(folder / _PROGRESS_FILE)
    for other in parent.glob("checkpoint-*"):
        if other != folder:
            shutil.rmtree(other)
