"""What we change in a `Trainer`: validating, keeping the best weights, and checkpoints."""

import math
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ConfigDict
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from transformers import TrainerCallback

from baselines.common.neural.network import Network
from baselines.common.watching import CHECKPOINT_BYTES_PER_SECOND, Event, progress_bar, watchers
from benchmark.core.documents import Document
from benchmark.core.errors import BenchmarkError, first_line, warn_once
from benchmark.core.files import discard, files_under, sha256
from benchmark.core.metrics import Metrics

_PROGRESS_FILE = "progress.json"
_BEST_FILE = "best.safetensors"
_WEIGHTS_FILE = "trained.safetensors"
_WAIT_FOR_VALIDATION_SECONDS = 600


class Progress(Document):
    FORMAT = "adbench-progress"
    model_config = ConfigDict(frozen=False)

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


class Supervisor(TrainerCallback):
    """Validates every `every` steps and at the last one.

    The first validation writes a checkpoint, so that a fault in writing shows early. Later ones do
    when enough time has passed for the checkpoint's size. If none comes soon, another step does.
    """

    def __init__(
        self,
        network: Network,
        validate: Callable[[], Metrics],
        every: int,
        start: Checkpoint,
        total_steps: int,
        checkpoints: Path | None,
    ) -> None:
        self.progress, self.best_weights = start.progress.model_copy(deep=True), start.best_weights
        self.bar = progress_bar("training", total_steps, done=start.progress.step)
        self._network, self._validate, self._checkpoints = network, validate, checkpoints
        self._every, self._total = every, total_steps
        self._next_checkpoint = self._last_event = time.perf_counter()
        self._wall_origin = time.perf_counter() - start.progress.seconds
        self._cpu_origin = time.process_time() - start.progress.cpu_seconds

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self.bar.update()
        step = self.progress.step = state.global_step
        self._tell("step", step)
        is_cut_short = any(watcher.has_seen_enough() for watcher in watchers)
        if validates := step % self._every == 0 or step == self._total or is_cut_short:
            self._keep_if_best(step)
        due = self._next_checkpoint + (0 if validates else _WAIT_FOR_VALIDATION_SECONDS)
        is_due = bool(self._checkpoints) and step < self._total and time.perf_counter() >= due
        control.should_log |= validates
        control.should_save = is_due and control.should_log  # A loss not yet logged would be lost.
        control.should_training_stop |= is_cut_short

    def _keep_if_best(self, step: int) -> None:
        metrics = self._validate()
        self._plot(
            "validation", step, validation_f1=metrics.f1, validation_accuracy=metrics.accuracy
        )
        if metrics.f1 > self.progress.best_f1:
            self.progress.best_f1, self.progress.best_step = metrics.f1, step
            self.best_weights = trained_weights(self._network)
            self._tell("best", step)
        self.bar.set_postfix_str(f"best validation F1 {self.progress.best_f1:.1f}", refresh=False)

    def on_log(self, args: Any, state: Any, control: Any, **extras: Any) -> None:
        loss = extras["logs"].get("loss")
        if loss is None:
            return
        if not math.isfinite(loss):
            raise BenchmarkError(
                f"the loss is {loss} at step {state.global_step}. Lower training.learning_rate."
            )
        self._plot("loss", state.global_step, loss=loss)

    def on_save(self, *_: Any, **__: Any) -> None:
        self._checkpoint()

    def on_train_end(self, *_: Any, **__: Any) -> None:
        """Save the best weights, so that a fault in scoring costs no training."""
        if self.progress.step == self._total:
            self._checkpoint()

    def _checkpoint(self) -> None:
        if self._checkpoints:
            self.progress.seconds = time.perf_counter() - self._wall_origin
            self.progress.cpu_seconds = time.process_time() - self._cpu_origin
            size = complete_checkpoint(self._checkpoints, self.progress, self.best_weights)
            self._next_checkpoint = time.perf_counter() + size / CHECKPOINT_BYTES_PER_SECOND
            self._tell("checkpoint", self.progress.step, {"bytes": size})

    def _plot(self, kind: str, step: int, **values: float) -> None:
        for name, value in values.items():
            self.progress.curves.setdefault(name, []).append((step, round(value, 6)))
        self._tell(kind, step, values)

    def _tell(self, kind: str, step: int, values: dict[str, float] | None = None) -> None:
        before, self._last_event = self._last_event, time.perf_counter()
        for watcher in watchers:
            watcher.notice(Event(kind, step, self._total, self._last_event - before, values))


def trained_weights(network: Network) -> dict[str, Tensor]:
    """All that training can change: the weights that are not frozen, and the buffers."""
    return {
        name: weight.detach().to("cpu", copy=True)
        for name, weight in network.state_dict(keep_vars=True).items()
        if weight.requires_grad or not isinstance(weight, nn.Parameter)
    }


class SavesTrainedWeights:
    """A mixin whose checkpoints omit frozen weights, and suit either of our `Trainer`s."""

    def __init__(self, network: Network, **options: Any) -> None:
        self._network = network
        # Further GPUs are for other stages: splitting a batch would change its size.
        options["args"]._n_gpu = min(options["args"].n_gpu, 1)
        super().__init__(**options)

    def _save(self, output_dir: str, state_dict: Any = None) -> None:
        Path(output_dir).mkdir(parents=True, exist_ok=True)
        save_file(trained_weights(self._network), Path(output_dir, _WEIGHTS_FILE))

    def _load_from_checkpoint(self, folder: str, model: Any = None) -> None:
        self._network.load_state_dict(load_file(Path(folder, _WEIGHTS_FILE)), strict=False)

    def _load_scaler(self, checkpoint: str | None) -> None:
        """Restore the loss scaler only if this run uses fp16, whatever the checkpoint used."""
        if self.accelerator.scaler is not None:  # type: ignore[attr-defined]
            super()._load_scaler(checkpoint)  # type: ignore[misc]
