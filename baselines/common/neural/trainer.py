"""Training with the transformers `Trainer`: our steps, our validation, the best weights kept."""

import math
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from transformers import PrinterCallback, Trainer, TrainerCallback, TrainingArguments

from baselines.common.neural.checkpoints import (
    Checkpoint,
    Progress,
    complete_checkpoint,
    latest_checkpoint,
)
from baselines.common.neural.device import Device
from baselines.common.neural.items import Item
from baselines.common.neural.network import Network
from baselines.common.options import Training
from baselines.common.progress import progress_bar
from benchmark.core.errors import BenchmarkError
from benchmark.core.metrics import Metrics

# Reading the loss waits for the GPU, so it is read only this often.
_STEPS_PER_LOSS = 25


def train_network(
    network: Network,
    steps: list[list[Item]],
    validate: Callable[[], Metrics],
    *,
    training: Training,
    device: Device,
    seed: int,
    checkpoints: Path | None,
) -> tuple[Progress, Progress]:
    """Leave `network` with its best weights. Returns the progress at the start and at the end."""
    start = latest_checkpoint(checkpoints)
    if start.folder:
        print(f"Resuming from step {start.progress.step} of {len(steps)}.", file=sys.stderr)
    supervisor = _Supervisor(network, validate, training, start, len(steps), checkpoints)
    if start.progress.step < len(steps):
        with tempfile.TemporaryDirectory() as scratch, supervisor.bar:
            trainer = Trainer(
                network,
                _arguments(training, device, seed, checkpoints or Path(scratch)),
                data_collator=lambda batch: {"items": batch[0]},
                train_dataset=steps,
                callbacks=[supervisor],
            )
            trainer.remove_callback(PrinterCallback)
            trainer.train(resume_from_checkpoint=str(start.folder) if start.folder else None)
    network.load_state_dict(supervisor.best_weights, strict=False)
    network.zero_grad()
    return start.progress, supervisor.progress


class _OneDeviceArguments(TrainingArguments):
    @property
    def n_gpu(self) -> int:
        """Further GPUs are for other stages: splitting a batch would change its size."""
        return min(super().n_gpu, 1)


def _arguments(training: Training, device: Device, seed: int, folder: Path) -> TrainingArguments:
    return _OneDeviceArguments(
        output_dir=str(folder),
        seed=seed,
        # The data set is the list of steps, with all epochs in it.
        num_train_epochs=1,
        per_device_train_batch_size=1,
        train_sampling_strategy="sequential",
        optim="adamw_torch_fused",
        learning_rate=training.learning_rate,
        weight_decay=training.weight_decay,
        warmup_steps=training.warmup_share,
        lr_scheduler_type="linear",
        max_grad_norm=training.max_gradient_norm,
        use_cpu=device.kind == "cpu",
        bf16=device.precision == "bf16",
        fp16=device.precision == "fp16",
        logging_steps=_STEPS_PER_LOSS,
        logging_nan_inf_filter=False,  # it would wait for the GPU on every step
        save_strategy="no",  # the supervisor asks for checkpoints
        remove_unused_columns=False,
        dataloader_pin_memory=False,
        disable_tqdm=True,
        report_to="none",
    )


class _Supervisor(TrainerCallback):
    """Validates and checkpoints every `validate_every` steps and at the last one."""

    def __init__(
        self,
        network: Network,
        validate: Callable[[], Metrics],
        training: Training,
        start: Checkpoint,
        total_steps: int,
        checkpoints: Path | None,
    ) -> None:
        self.progress, self.best_weights = start.progress, start.best_weights
        self.bar = progress_bar("training", total_steps, done=start.progress.step)
        self._network, self._validate, self._checkpoints = network, validate, checkpoints
        self._every = training.validate_every
        self._wall_origin = time.perf_counter() - start.progress.seconds
        self._cpu_origin = time.process_time() - start.progress.cpu_seconds

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self.bar.update()
        step = state.global_step
        if step % self._every and step < state.max_steps:
            return
        metrics = self._validate()
        self._plot(step, validation_f1=metrics.f1, validation_accuracy=metrics.accuracy)
        if metrics.f1 > self.progress.best_f1:
            self._note(best_f1=metrics.f1, best_step=step)
            self.best_weights = {
                name: weight.detach().to("cpu", copy=True)
                for name, weight in self._network.named_parameters()
                if weight.requires_grad
            }
        self._note(step=step)
        self.bar.set_postfix_str(f"best validation F1 {self.progress.best_f1:.1f}", refresh=False)
        control.should_log = True
        control.should_save = self._checkpoints is not None

    def on_log(self, args: Any, state: Any, control: Any, **extras: Any) -> None:
        loss = extras["logs"].get("loss")
        if loss is None:
            return
        if not math.isfinite(loss):
            raise BenchmarkError(
                f"the loss is {loss} at step {state.global_step}. Lower training.learning_rate."
            )
        self._plot(state.global_step, loss=loss)

    def on_save(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._note(
            seconds=time.perf_counter() - self._wall_origin,
            cpu_seconds=time.process_time() - self._cpu_origin,
        )
        complete_checkpoint(Path(args.output_dir), self.progress, self.best_weights)

    def _plot(self, step: int, **values: float) -> None:
        for name, value in values.items():
            self.progress.curves.setdefault(name, []).append((step, round(value, 6)))

    def _note(self, **changes: float) -> None:
        self.progress = self.progress.model_copy(update=changes)
