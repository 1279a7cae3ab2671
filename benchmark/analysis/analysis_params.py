"""The sections of `params.yaml` that say what is compared, and how."""

from typing import Annotated

from pydantic import Field

from benchmark.analysis.run_names import TOWERS
from benchmark.core.settings import Settings


class FusionSettings(Settings):
    sentence_weights: list[Annotated[float, Field(ge=0, le=1)]] = Field(min_length=1)
    runs: dict[str, Annotated[list[str], Field(min_length=2, max_length=2)]] = {}
    """Further fusions: by name, the two runs whose scores are added."""


class ScalabilitySettings(Settings):
    encoders: list[str]
    runs: list[str] = []

    @property
    def towers(self) -> list[str]:
        return [f"{tower}-{encoder}" for encoder in self.encoders for tower in TOWERS]

    @property
    def retrained(self) -> list[str]:
        """The runs that are trained again at each Num."""
        return list(dict.fromkeys([*self.towers, *self.runs]))


class EvaluationSettings(Settings):
    resamples: int = Field(10_000, ge=100)
    seed: int = Field(13, ge=0, lt=2**32)
    tolerance: float = Field(1.0, ge=0)
    """Points by which a metric may differ in a run that `adbench verify` accepts."""
    seed_spread: float = Field(0.0, ge=0)
    """The least standard deviation of F1 between seeds that a comparison allows a network."""


class ExternalPredictions(Settings):
    file: str
