"""A profile's parameters, and where its files lie. Paths are relative to the workspace."""

from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, Field

from baselines.common.method_options import checked_options, constructor_arguments
from benchmark.core.errors import BenchmarkError, did_you_mean
from benchmark.core.prepared import PreparedData
from benchmark.core.settings import Model, Settings, validated
from benchmark.core.yaml_files import read_yaml

DEFAULT = "demo"


def _distinct(seeds: list[int]) -> list[int]:
    if len(set(seeds)) < len(seeds):
        raise ValueError(f"expected distinct seeds, got {seeds}.")
    return seeds


Seed = Annotated[int, Field(ge=0, lt=2**32)]
Seeds = Annotated[list[Seed], Field(min_length=1), AfterValidator(_distinct)]


class _Identity(Settings):
    profile: str
    seeds: Seeds


class _RunSettings(Settings):
    """The keys of a run that are not options of its method."""

    seeds: Seeds
    train_share: float = Field(1.0, gt=0, le=1)


class RunPlan(NamedTuple):
    """A run as `params.yaml` gives it."""

    method: str
    options: dict[str, Any]
    seeds: list[int]
    train_share: float


class Profile:
    def __init__(self, file: Path) -> None:
        self.file = file
        self.lock_file = file.with_name("dvc.lock")
        self.params = read_yaml(file)
        given = {name: self.params[name] for name in _Identity.model_fields if name in self.params}
        identity = validated(_Identity, given, str(file))
        self.name, self.seeds = identity.profile, identity.seeds
        self.work = Path("work") / self.name
        self.reports = Path("reports") / self.name
        self.data = PreparedData(self.work)
        self.compact_scores = self.params.get("compact_scores") is True
        self.variants: dict[str, str] = {}
        """Each variant's parent."""
        if isinstance(runs := self.params.get("runs"), dict):
            self.params["runs"] = {name: self._inherited(runs, [name]) for name in runs}

    def _inherited(self, runs: dict[str, Any], line: list[str]) -> Any:
        """The entry of the last run in `line`, with what it inherits if it is a variant.

        `line` also has the variants that led to it, so that a circle is noticed.
        """
        if not isinstance(own := runs[line[-1]], dict) or "variant_of" not in own:
            return own
        own = dict(own)
        parent = self.variants[line[-1]] = str(own.pop("variant_of"))
        where = f"{self.file}: runs.{line[-1]}.variant_of is {parent!r}"
        if parent in line:
            raise BenchmarkError(f"{where}, which makes the run a variant of itself.")
        if parent not in runs and "method" not in own:
            hint = did_you_mean(parent, runs) or " Name one, or give the variant a `method`."
            raise BenchmarkError(f"{where}, which is not under `runs`.{hint}")
        base = self._inherited(runs, [*line, parent]) if parent in runs else None
        if not isinstance(base, dict) or own.get("method") not in (None, base.get("method")):
            return own
        if all(isinstance(each.get("training"), dict) for each in (base, own)):
            own["training"] = base["training"] | own["training"]
        return base | own

    def section(self, name: str, model: type[Model]) -> Model:
        return validated(model, self.params.get(name, {}), str(self.file), name)

    def method(self, run: str) -> str:
        runs = self.params.get("runs") or {}
        if run not in runs:
            raise BenchmarkError(f"{self.file} has no run {run!r}.{did_you_mean(run, runs)}")
        return str(runs[run]["method"])

    def plan(self, run: str, arguments: Collection[str]) -> RunPlan:
        """The run as `params.yaml` gives it, with its `training` over the profile's.

        `arguments` are the names that the method's constructor takes. Nothing is imported.
        """
        method = self.method(run)
        options = {name: v for name, v in self.params["runs"][run].items() if name != "method"}
        ours = [name for name in _RunSettings.model_fields if name not in arguments]
        given = {"seeds": self.seeds} | {n: options.pop(n) for n in ours if n in options}
        settings = validated(_RunSettings, given, str(self.file), f"runs.{run}")
        own = options.get("training", {})
        if "training" in arguments and isinstance(own, dict):
            options["training"] = self.params.get("training", {}) | own
        if method == "contextad":
            options.setdefault("sentence_weights", self.params["fusion"]["sentence_weights"])
        return RunPlan(method, options, settings.seeds, settings.train_share)

    def method_and_options(self, run: str) -> tuple[str, dict[str, Any]]:
        """The run's method, and its options, checked against the method's constructor."""
        method, options, *_ = self.plan(run, constructor_arguments(self.method(run)))
        checked_options(method, options, str(self.file), f"runs.{run}")
        return method, options

    def recipe_file(self, run: str, *, first_seed: bool = False) -> Path:
        return self.work / "recipes" / ("first-seed" if first_seed else "runs") / f"{run}.json"

    def model_folder(self, run: str) -> Path:
        return self.work / "models" / run

    def seeds_folder(self, name: str) -> Path:
        """Where each finished seed of a training stage is kept, and DVC does not delete it."""
        return self.work / "seeds" / name

    def output_folder(self, stage: str, name: str) -> Path:
        """Where `stage@name` writes its scores. DVC caches it, and empties it before a rerun."""
        return self.work / "runs" / stage / name

    def results_folder(self, stage: str, name: str) -> Path:
        """Where those scores are published. It is in git, and only ever replaced whole."""
        return self.reports / "runs" / stage / name


def profile_files(workspace: Path) -> dict[str, Path]:
    """Each profile's parameters, relative to the workspace."""
    others = sorted(workspace.glob("profiles/*/params.yaml"))
    return {DEFAULT: Path("params.yaml")} | {
        f.parent.name: f.relative_to(workspace) for f in others
    }
