"""Training with the transformers `Trainer`: our steps, our validation, the best weights kept."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch.nn.functional import binary_cross_entropy_with_logits, relu
from transformers import PrinterCallback, Trainer, TrainingArguments

from baselines.common.neural.device import Device, keep_freed_memory
from baselines.common.neural.items import Item
from baselines.common.neural.network import Network
from baselines.common.neural.supervisor import SavesTrainedWeights, Supervisor, latest_checkpoint
from baselines.common.options import Training
from benchmark.core.errors import warn_once
from benchmark.core.metrics import Metrics

# Reading the loss waits for the GPU, so it is read only this often.
_STEPS_PER_LOSS = 25


def train_network(
    network: Network,
    steps: list[list[Item]],
    validate: Callable[[], Metrics],
    training: Training,
    device: Device,
    seed: int,
    checkpoints: Path | None,
) -> dict[str, Any]:
    """Leave `network` with its best weights, and return the fields of `Details` that say how."""
    if (kind := training.trainer) != "adbench" and not _has_a_stock_loss(network, steps[0]):
        name, kind = type(network).__name__, "adbench"
        warn_once(f"sentence-transformers has no loss for a {name}, so adbench's trainer runs.")
    keep_freed_memory()
    start = latest_checkpoint(checkpoints)
    if start.folder:
        print(f"Resuming from step {start.progress.step} of {len(steps)}.", file=sys.stderr)
    supervisor = Supervisor(
        network, validate, training.validate_every, start, len(steps), checkpoints
    )
    if start.progress.step < len(steps):
        with tempfile.TemporaryDirectory() as scratch, supervisor.bar:
            arguments = trainer_arguments(training, device, seed, checkpoints or Path(scratch))
            if kind == "adbench":
                trainer = _packed_trainer(network, steps, arguments)
            else:
                from baselines.common.neural.stock_trainer import stock_trainer

                trainer = stock_trainer(network, steps, arguments, Path(scratch))
            trainer.add_callback(supervisor)
            trainer.remove_callback(PrinterCallback)
            trainer.train(resume_from_checkpoint=str(start.folder) if start.folder else None)
    network.load_state_dict(supervisor.best_weights, strict=False)
    network.zero_grad()
    return {
        "trainer": kind,
        "curves": (end := supervisor.progress).curves,
        "best_step": end.best_step,
        "pairs_seen": sum(len(item) for step in steps[: end.step] for item in step),
        "resumed_seconds": start.progress.seconds,
        "resumed_cpu_seconds": start.progress.cpu_seconds,
    }


@torch.no_grad()
def _has_a_stock_loss(network: Any, step: list[Item]) -> bool:
    """Whether the network's loss, which its author may have changed, is sentence-transformers'."""
    if not network.stock_kind():
        return False
    scores, labels = network.eval().scores(step), network.labels(step).float()
    if network.stock_kind() == "tower":
        stock = torch.where(labels == 1, 1 - scores, relu(network.margin - 1 + scores)) ** 2 / 2
    else:
        stock = binary_cross_entropy_with_logits(scores, labels)
    return torch.allclose(network.loss(step), stock.mean(), rtol=1e-4)


def trainer_arguments(
    training: Training, device: Device, seed: int, folder: Path
) -> dict[str, Any]:
    """The `Trainer`'s arguments. It runs one epoch, because our list of steps holds them all."""
    return {
        "output_dir": str(folder),
        "seed": seed,
        "num_train_epochs": 1,
        "optim": "adamw_torch_fused",
        "learning_rate": training.learning_rate,
        "weight_decay": training.weight_decay,
        "warmup_steps": training.warmup_share,
        "lr_scheduler_type": "linear",
        "max_grad_norm": training.max_gradient_norm,
        "use_cpu": device.kind == "cpu",
        "bf16": device.precision == "bf16",
        "fp16": device.precision == "fp16",
        "logging_steps": _STEPS_PER_LOSS,
        "logging_nan_inf_filter": False,  # it would wait for the GPU on every step
        "save_strategy": "no",  # the supervisor asks for checkpoints
        "dataloader_pin_memory": False,
        "disable_tqdm": True,
        "report_to": "none",
    }


class _PackedTrainer(SavesTrainedWeights, Trainer):
    pass


def _packed_trainer(network: Network, steps: list[list[Item]], arguments: dict[str, Any]) -> Any:
    own = {
        "per_device_train_batch_size": 1,
        "train_sampling_strategy": "sequential",
        "remove_unused_columns": False,
    }
    return _PackedTrainer(
        network,
        model=network,
        args=TrainingArguments(**arguments, **own),
        data_collator=lambda batch: {"items": batch[0]},
        train_dataset=steps,
    )
