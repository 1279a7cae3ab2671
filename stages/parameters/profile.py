"""A profile's parameters, and where its files lie. Paths are relative to the workspace."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from benchmark.analysis.run_names import TOWERS
from benchmark.core.errors import BenchmarkError, did_you_mean
from benchmark.core.files import fingerprint
from benchmark.core.prepared import UNPADDED, PreparedData
from benchmark.core.settings import validated
from benchmark.core.yaml_files import read_yaml
from benchmark.data.sources import is_own_data
from stages.parameters.schema import Params, RunEntry

DEFAULT = "demo"


class RunPlan(NamedTuple):
    """A run as `params.yaml` gives it, with all that it inherits."""

    method: str
    options: dict[str, Any]
    training: dict[str, Any]
    """The profile's `training` under the run's own. A method gets it if its constructor asks."""
    seeds: list[int]
    train_share: float

    @property
    def asked(self) -> str:
        return fingerprint([], self.method, repr(sorted(self.options.items())), repr(self.training))


class RunStage(NamedTuple):
    """A stage that belongs to one run. DVC calls it `kind@name`."""

    kind: str
    run: str
    num: int = UNPADDED

    @property
    def name(self) -> str:
        return f"{self.run}-{self.num}" if self.num else self.run

    def __str__(self) -> str:
        return f"{self.kind}@{self.name}"


class Profile:
    def __init__(self, file: Path) -> None:
        self.file, given = file, read_yaml(file)
        self._encoders = given.get("encoders") if isinstance(given.get("encoders"), dict) else {}
        self.variants: dict[str, str] = {}
        """Each variant's parent."""
        if isinstance(runs := given.get("runs"), dict):
            given["runs"] = {name: self._inherited(runs, [name]) for name in runs}
        self.params = validated(Params, given, str(file))
        self.params.check_place(file, self.variants)
        self.name = self.params.profile
        self.work, self.reports = Path("work", self.name), Path("reports", self.name)
        self.data = PreparedData(self.work)
        self.runs = {name: self.plan(entry) for name, entry in self.params.runs.items()}

    def plan(self, entry: RunEntry) -> RunPlan:
        options = dict(entry.model_extra or {})
        if entry.method == "contextad":
            options.setdefault("sentence_weights", self.params.fusion.sentence_weights)
        shared = {"training": self.params.training.model_dump(exclude_unset=True)}
        training = layered(shared, options)["training"]
        seeds = entry.seeds or self.params.seeds
        return RunPlan(entry.method, options, training, seeds, entry.train_share)

    def with_encoder(self, entry: dict[str, Any]) -> dict[str, Any]:
        """The run's entry, on top of the entry of `encoders` that its `encoder` names."""
        name = entry.get("encoder")
        if not isinstance(name, str) or not isinstance(
            named := (self._encoders or {}).get(name), dict
        ):
            return entry
        return layered(named, {key: value for key, value in entry.items() if key != "encoder"})

    def _inherited(self, runs: dict[str, Any], line: list[str]) -> Any:
        """The entry of the last run in `line`, which has the variants that led to it."""
        if not isinstance(own := runs[line[-1]], dict):
            return own
        own = dict(self.with_encoder(own))
        if "variant_of" not in own:
            return own
        parent = self.variants[line[-1]] = str(own.pop("variant_of"))
        where = f"{self.file}: runs.{line[-1]}.variant_of is {parent!r}"
        if parent in line:
            raise BenchmarkError(f"{where}, which makes the run a variant of itself.")
        if parent not in runs and "method" not in own:
            hint = did_you_mean(parent, runs) or " Name one, or give the variant a `method`."
            raise BenchmarkError(f"{where}, which is not under `runs`.{hint}")
        base = self._inherited(runs, [*line, parent]) if parent in runs else None
        is_like = isinstance(base, dict) and own.get("method") in (None, base.get("method"))
        return layered(base or {}, own) if is_like else own

    def run(self, name: str) -> RunPlan:
        if name not in self.runs:
            raise BenchmarkError(f"{self.file} has no run {name!r}.{did_you_mean(name, self.runs)}")
        return self.runs[name]

    def stages(self) -> Iterator[RunStage]:
        """The stages that make scores. A run's train stage comes before its others."""
        for run in self.runs:
            yield from (RunStage("train", run), RunStage("sensitivity", run))
        for run in (
            f"{x}-{encoder}" for encoder in self.params.scalability.encoders for x in TOWERS
        ):
            yield from (RunStage("scalability", run, num) for num in self.params.padding.nums)
        yield from (RunStage("predictions", name) for name in self.params.predictions)

    @property
    def is_private(self) -> bool:
        """Whether the data's text and ids stay on this machine."""
        stated = self.params.private
        return is_own_data(Path(self.params.data.folder)) if stated is None else stated

    def ticket_file(self, run: str, *, first_seed: bool = False) -> Path:
        return self.work / "recipes" / ("first-seed" if first_seed else "runs") / f"{run}.json"

    def model_folder(self, run: str) -> Path:
        return self.work / "models" / run

    def seeds_folder(self, stage: RunStage) -> Path:
        """Where each finished seed of a training stage is kept, and DVC does not delete it."""
        return self.work / "seeds" / stage.name

    def output_folder(self, stage: RunStage) -> Path:
        """Where the stage writes its scores. DVC caches it, and empties it before a rerun."""
        return self.work / "runs" / stage.kind / stage.name

    def results_folder(self, stage: RunStage) -> Path:
        """Where those scores are published. It is in git, and only ever replaced whole."""
        return self.reports / "runs" / stage.kind / stage.name


def layered(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """One entry on top of another. Their `training` is merged setting by setting."""
    both = [entry.get("training") for entry in (under, over)]
    merged = both[0] | both[1] if isinstance(both[0], dict) and isinstance(both[1], dict) else None
    return under | over | ({} if merged is None else {"training": merged})


def profile_files(workspace: Path) -> dict[str, Path]:
    """Each profile's parameters, relative to the workspace."""
    others = {
        f.parent.name: f.relative_to(workspace) for f in workspace.glob("profiles/*/params.yaml")
    }
    return {DEFAULT: Path("params.yaml")} | dict(sorted(others.items()))
