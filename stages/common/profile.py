"""A profile's parameters, and where its files lie. Paths are relative to the workspace."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from baselines.common.run import checked_options, constructor_arguments
from benchmark.core.errors import BenchmarkError, did_you_mean
from benchmark.core.settings import Model, Settings, validated
from benchmark.core.splits import PreparedData
from benchmark.core.yaml_files import read_yaml

Seeds = Annotated[list[Annotated[int, Field(ge=0, lt=2**32)]], Field(min_length=1)]


class _Identity(Settings):
    profile: str
    seeds: Seeds


class Profile:
    def __init__(self, file: Path) -> None:
        self.file = file
        self.params = read_yaml(file)
        given = {name: self.params[name] for name in _Identity.model_fields if name in self.params}
        identity = validated(_Identity, given, str(file))
        self.name, self.seeds = identity.profile, identity.seeds
        self.work = Path("work") / self.name
        self.reports = Path("reports") / self.name
        self.data = PreparedData(self.work)

    def section(self, name: str, model: type[Model]) -> Model:
        return validated(model, self.params.get(name, {}), str(self.file), name)

    def method_and_options(self, run: str) -> tuple[str, dict[str, Any]]:
        """A run's `training` overrides the profile's, setting by setting."""
        runs = self.params.get("runs") or {}
        if run not in runs:
            raise BenchmarkError(f"{self.file} has no run {run!r}.{did_you_mean(run, runs)}")
        options = dict(runs[run])
        method = options.pop("method")
        own = options.get("training", {})
        if "training" in constructor_arguments(method) and isinstance(own, dict):
            options["training"] = self.params.get("training", {}) | own
        checked_options(method, options, str(self.file), f"runs.{run}")
        return method, options

    def model_folder(self, run: str) -> Path:
        return self.work / "models" / run

    def results_folder(self, stage: str, name: str) -> Path:
        """Where the scores of `stage@name` are stored."""
        return self.reports / "runs" / stage / name
