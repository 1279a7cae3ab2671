"""What our trainer and those of sentence-transformers both change in the `Trainer`."""

from pathlib import Path
from typing import Any

from safetensors.torch import load_file, save_file

from baselines.common.neural.network import Network
from baselines.common.neural.supervisor import trained_weights

_WEIGHTS_FILE = "trained.safetensors"


class OneDevice:
    """A mixin that keeps `TrainingArguments` to one GPU."""

    @property
    def n_gpu(self) -> int:
        """Further GPUs are for other stages: splitting a batch would change its size."""
        return min(int(super().n_gpu), 1)  # type: ignore[misc]


class SavesTrainedWeights:
    """A mixin whose checkpoints omit frozen weights, and suit either of our `Trainer`s."""

    def __init__(self, network: Network, **options: Any) -> None:
        self._network = network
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
