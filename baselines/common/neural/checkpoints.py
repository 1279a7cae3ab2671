"""What training has achieved so far, and the checkpoint that lets it go on."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path

from safetensors.torch import load_file, save_file
from torch import Tensor

from benchmark.core.documents import Document
from benchmark.core.errors import BenchmarkError, first_line, warn_once
from benchmark.core.files import discard, files_under, sha256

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
    files: dict[str, str] = {}
    """The SHA-256 of each other file of the checkpoint."""


@dataclass(frozen=True)
class Checkpoint:
    progress: Progress = field(default_factory=Progress)
    best_weights: dict[str, Tensor] = field(default_factory=dict)
    folder: Path | None = None


def latest_checkpoint(parent: Path | None) -> Checkpoint:
    """The newest complete checkpoint under `parent`, or the start of training."""
    marks = parent.glob(f"checkpoint-*/{_PROGRESS_FILE}") if parent else []
    for folder in sorted((m.parent for m in marks), key=lambda f: -int(f.name.split("-")[1])):
        try:
            return _read(folder)
        except (BenchmarkError, OSError) as error:
            aside = folder.with_name(f"damaged-{folder.name}")
            shutil.rmtree(aside, ignore_errors=True)
            folder.rename(aside)
            cause = first_line(error).partition(". ")[0]
            warn_once(f"A damaged checkpoint is set aside as {aside}, and not used: {cause}.")
    return Checkpoint()


def complete_checkpoint(parent: Path, progress: Progress, best_weights: dict[str, Tensor]) -> int:
    """Finish what the trainer wrote, and return its size in bytes.

    Older checkpoints are deleted only after this one's file of progress is written.
    """
    folder = parent / f"checkpoint-{progress.step}"
    folder.mkdir(parents=True, exist_ok=True)
    save_file(best_weights, folder / _BEST_FILE)
    files = files_under(folder)
    hashes = {file.relative_to(folder).as_posix(): sha256(file) for file in files}
    progress.model_copy(update={"files": hashes}).write(folder / _PROGRESS_FILE)
    for other in parent.glob("checkpoint-*"):
        if other != folder:
            discard(other)
    return sum(file.stat().st_size for file in files)


def _read(folder: Path) -> Checkpoint:
    progress = Progress.read(folder / _PROGRESS_FILE)
    for name, expected in progress.files.items():
        if sha256(folder / name) != expected:
            raise BenchmarkError(f"{name} is not as it was written")
    best = {name: weight.clone() for name, weight in load_file(folder / _BEST_FILE).items()}
    return Checkpoint(progress, best, folder)
