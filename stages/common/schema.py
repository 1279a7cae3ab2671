"""The whole of `params.yaml`, typed."""

import re
from pathlib import Path
from typing import Any, Self

from pydantic import ConfigDict, Field, model_validator

from baselines.common.options import Training
from benchmark.analysis.analysis_params import (
    EvaluationSettings,
    ExternalPredictions,
    FusionSettings,
    ScalabilitySettings,
)
from benchmark.analysis.run_names import FUSED, TOWERS, fused_encoders, is_fused
from benchmark.core.errors import BenchmarkError, did_you_mean
from benchmark.core.settings import Settings, validated
from benchmark.data.data_params import DataSettings, PaddingSettings, SplitSettings
from benchmark.data.holdout import check_one_test_set
from benchmark.report.report_params import ASSETS, ReportSettings
from stages.common.profile import Profile, Seeds

# Names become folders, command arguments and parts of DVC's dotted parameter paths.
NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*")


class RunEntry(Settings):
    """A run. Its further keys are the method's options, checked against its constructor."""

    model_config = ConfigDict(extra="allow")

    method: str


class Params(Settings):
    profile: str
    root: str
    params: str
    needs_gpu: bool = False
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
        known = [*self.runs, *(f"{FUSED}-{encoder}" for encoder in fused_encoders(self.runs))]
        for name, parts in self.fusion.runs.items():
            if unknown := [part for part in parts if part not in known]:
                raise ValueError(
                    f"fusion.runs.{name} has {unknown[0]!r}, which is neither a trained run nor an "
                    f"earlier fusion.{did_you_mean(unknown[0], known)}"
                )
            known.append(name)
        for encoder in self.scalability.encoders:
            for tower in TOWERS:
                run = self.runs.get(f"{tower}-{encoder}")
                if run is None or run.method != tower:
                    raise ValueError(
                        f"scalability.encoders has {encoder!r}, but there is no run "
                        f"{tower}-{encoder}. Add the run, or take the encoder off that list."
                    )
        return self


def read_params(profile: Profile) -> Params:
    params = validated(Params, profile.params, str(profile.file))
    _check_location(profile, params)
    fused = (f"{FUSED}-{encoder}" for encoder in fused_encoders(params.runs))
    known = [*params.runs, *fused, *params.fusion.runs, *params.predictions]
    for name, parent in profile.variants.items():
        if parent not in known:
            raise BenchmarkError(
                f"{profile.file}: runs.{name}.variant_of is {parent!r}, which is no run."
                + did_you_mean(parent, known)
            )
    return params


def check_parameters(profile: Profile) -> Params:
    """Read the parameters, with every check that imports no method and needs no network."""
    params = read_params(profile)
    check_one_test_set(params.data.test is not None, params.split)
    for name, external in params.predictions.items():
        if not Path(external.file).is_file():
            raise BenchmarkError(
                f"{profile.file}: predictions.{name}.file is {external.file}, which does not exist."
            )
    return params


def _check_location(profile: Profile, params: Params) -> None:
    """Refuse a copied profile that kept its name, and would overwrite the original's results."""
    folder = profile.file.parent
    expected = {
        "params": profile.file.as_posix(),
        "root": "/".join([".."] * len(folder.parts)) or ".",
    }
    if folder.parts:
        expected["profile"] = folder.name
    for name, value in expected.items():
        if getattr(params, name) != value:
            raise BenchmarkError(
                f"{profile.file}: {name}: expected {value!r}, got {getattr(params, name)!r}."
            )
