"""The parameters of neural methods."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import Field, model_validator

from benchmark.core.settings import Settings

Precision = Literal["auto", "fastest", "fp32", "bf16", "fp16"]


class Pretrained(Settings):
    """A model on the Hugging Face Hub, or in a local folder."""

    model: str = Field(min_length=1)
    revision: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: Any) -> Any:
        return {"model": given} if isinstance(given, str) else given


MINILM = Pretrained(
    model="sentence-transformers/all-MiniLM-L6-v2",
    revision="1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
)
SMOLLM2 = Pretrained(
    model="HuggingFaceTB/SmolLM2-360M", revision="f8027fd0eaeea54caa13c31d31b9fdc459c38b49"
)


class Training(Settings):
    """How a network is trained. The defaults are the paper's, and ours where it gives none."""

    epochs: float = Field(4, ge=0)
    batch_pairs: int = Field(16, ge=1)
    batching: Literal["shuffled", "grouped"] = "shuffled"
    max_tokens: int = Field(400, ge=16)
    context_words: int | None = Field(None, ge=1)
    learning_rate: float = Field(2e-5, gt=0)
    weight_decay: float = Field(0.01, ge=0)
    warmup_share: float = Field(0.1, ge=0, lt=1)
    max_gradient_norm: float = Field(1.0, gt=0)
    dropout: float | None = Field(None, ge=0, lt=1)
    freeze_word_embeddings: bool = False
    validate_every: int = Field(500, ge=1)
    device: Literal["auto", "cpu", "cuda", "mps"] = "auto"
    precision: Precision = "auto"
    threads: int | None = Field(None, ge=1)
    trainer: Literal["adbench", "sentence-transformers"] = "adbench"


def device_of(options: Mapping[str, Any]) -> str | None:
    """The device that a run's options ask for; None if its method takes no `training`."""
    training = options.get("training")
    return training.get("device", "auto") if isinstance(training, dict) else None


def on_device(options: Mapping[str, Any], device: str) -> dict[str, Any]:
    """The options with another device, for a machine that they were not meant for."""
    if not device_of(options):
        return dict(options)
    return {**options, "training": options["training"] | {"device": device, "precision": "auto"}}
