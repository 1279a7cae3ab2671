"""The whole of `params.yaml`, typed."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from baselines.common.options import Training
from benchmark.analysis.analysis_params import (
    EvaluationSettings,
    ExternalPredictions,
    FusionSettings,
    ScalabilitySettings,
)
from benchmark.analysis.run_names import FUSED, fused_encoders, is_fused
from benchmark.core.errors import BenchmarkError, did_you_mean
from benchmark.core.settings import Settings
from benchmark.data.data_params import DataSettings, PaddingSettings, SplitSettings
from benchmark.report.report_params import ASSETS, ReportSettings

# Names become folders, command arguments and parts of DVC's dotted parameter paths.
NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*")


def _distinct(seeds: list[int]) -> list[int]:
    if len(set(seeds)) < len(seeds):
        raise ValueError(f"expected distinct seeds, got {seeds}.")
    return seeds


Seed = Annotated[int, Field(ge=0, lt=2**32)]
Seeds = Annotated[list[Seed], Field(min_length=1), AfterValidator(_distinct)]


class RunEntry(Settings):
    """A run. Its further keys are the method's options, checked against its constructor."""

    model_config = ConfigDict(extra="allow")

    method: str
    seeds: Seeds | None = None
    train_share: float = Field(1.0, gt=0, le=1)
    also_train_on: list[str] = []
    trained_in: str | None = None
    padded: bool = True


class Params(Settings):
    profile: str
    root: str
    params: str
    needs_gpu: bool = False
    private: bool | None = None
    compact_scores: bool = False
    report: ReportSettings
    data: DataSettings
    split: SplitSettings
    padding: PaddingSettings
    seeds: Seeds
    training: Training
    encoders: dict[str, dict[str, Any]] = {}
    runs: dict[str, RunEntry] = Field(min_length=1)
    predictions: dict[str, ExternalPredictions]
    fusion: FusionSettings
    scalability: ScalabilitySettings
    evaluation: EvaluationSettings

    @property
    def fused_towers(self) -> list[str]:
        """The runs of ContextAD: one for each encoder that has both towers."""
        return [f"{FUSED}-{encoder}" for encoder in fused_encoders(self.runs)]

    @property
    def featured(self) -> list[str]:
        """The runs that stand beside the paper's methods in its tables and figures."""
        return list(dict.fromkeys([*self.report.beside_the_paper, *self.scalability.runs]))

    @model_validator(mode="after")
    def _agree(self) -> Self:
        names = [*self.runs, *self.predictions, *self.fusion.runs]
        for name in (self.profile, *names):
            if not NAME.fullmatch(name):
                raise ValueError(f"expected a name of letters, digits, _ and -, got {name!r}.")
        if self.profile == ASSETS:
            raise ValueError(f"reports/{ASSETS} belongs to the front page. Rename the profile.")
        for name in names:
            if [other.lower() for other in names].count(name.lower()) > 1:
                raise ValueError(f"two runs are called {name!r}. Rename one.")
            if is_fused(name):
                raise ValueError(f"the name {name!r} is kept for the fused towers. Rename it.")
        known = [*self.runs, *self.fused_towers]
        for name, parts in self.fusion.runs.items():
            if unknown := [part for part in parts if part not in known]:
                raise ValueError(
                    f"fusion.runs.{name} has {unknown[0]!r}, which is neither a trained run nor an "
                    f"earlier fusion.{did_you_mean(unknown[0], known)}"
                )
            known.append(name)
        if self.split.folds and (self.padding.nums or self.data.validation):
            raise ValueError(
                "split.folds goes with neither padding.nums nor data.validation. Give "
                "split.test_share in its place."
            )
        for name in self.scalability.retrained:
            for taken in {f"{name}-{num}" for num in self.padding.nums} & self.runs.keys():
                raise ValueError(f"the name {taken!r} is kept for a retraining. Rename the run.")
            if not (run := self.runs.get(name)) or run.trained_in or not run.padded:
                raise ValueError(
                    f"scalability asks for {name}, but there is no run {name} that is trained and "
                    "padded here. Add the run, or take it off that list."
                )
            if name in self.scalability.towers and not name.startswith(f"{run.method}-"):
                raise ValueError(
                    f"scalability.encoders asks for the tower {name}, but that run's method is "
                    f"{run.method}. Rename the run, and list it under scalability.runs."
                )
        return self

    def check_place(self, file: Path, variants: Mapping[str, str]) -> None:
        """Refuse a copied profile that would overwrite the original's results, and lost parents."""
        folder = Path(*file.parts[-3:-1]) if file.parent.parent.name == "profiles" else Path()
        expected = {
            "params": (folder / file.name).as_posix(),
            "root": "../.." if folder.name else ".",
        }
        for name, value in (expected | {"profile": folder.name or self.profile}).items():
            if (given := getattr(self, name)) != value:
                raise BenchmarkError(f"{file}: {name}: expected {value!r}, got {given!r}.")
        known = [*self.runs, *self.fused_towers, *self.fusion.runs, *self.predictions]
        named = [(f"runs.{name}.variant_of is", parent) for name, parent in variants.items()]
        for where, run in named + [("report.beside_the_paper has", run) for run in self.featured]:
            if run not in known:
                hint = did_you_mean(run, known)
                raise BenchmarkError(f"{file}: {where} {run!r}, which is no run.{hint}")
