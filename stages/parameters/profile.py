"""A profile's parameters, and where its files lie. Paths are relative to the workspace."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from benchmark.core.errors import BenchmarkError, did_you_mean
from benchmark.core.files import fingerprint
from benchmark.core.prepared import UNPADDED, PreparedData
from benchmark.core.settings import validated
from benchmark.data.sources import is_own_data
from stages.parameters.entries import Entries, Entry, layered
from stages.parameters.schema import Params, RunEntry


class RunPlan(NamedTuple):
    """A run as `params.yaml` gives it, with all that it inherits."""

    method: str
    options: dict[str, Any]
    training: dict[str, Any]
    """The profile's `training` under the run's own. A method gets it if its constructor asks."""
    seeds: list[int]
    train_share: float
    also_train_on: list[str]
    trained_in: str | None
    padded: bool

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
        self.file, self.entries = file, Entries(file)
        runs = {name: self.entries.whole(name) for name in self.entries.runs}
        given = self.entries.given | ({"runs": runs} if runs else {})
        self.params, self.variants = validated(Params, given, str(file)), self.entries.variants
        self.params.check_place(file, self.variants)
        self.name = self.params.profile
        self.work, self.reports = Path("work", self.name), Path("reports", self.name)
        self.data, self._others = PreparedData(self.work), {self.name: self}
        self.runs = {name: self._plan(entry) for name, entry in self.params.runs.items()}

    def plan_of(self, run: str, entry: Entry) -> RunPlan:
        """What the run would be if the file had this entry for it."""
        entries = Entries(self.file)
        entries.runs = entries.runs | {run: entry}
        return self._plan(validated(RunEntry, entries.whole(run), str(self.file), f"runs.{run}"))

    def _plan(self, entry: RunEntry) -> RunPlan:
        options = dict(entry.model_extra or {})
        if entry.method == "contextad":
            options.setdefault("sentence_weights", self.params.fusion.sentence_weights)
        shared = {"training": self.params.training.model_dump(exclude_unset=True)}
        # A model of another profile has that one's `training`, whether its method asks or not.
        lent = options.pop("training", {}) if entry.trained_in else None
        training = layered(shared, options)["training"] if lent is None else lent
        given: dict[str, Any] = {name: getattr(entry, name) for name in RunEntry.model_fields}
        given["seeds"] = entry.seeds or self.params.seeds
        return RunPlan(options=options, training=training, **given)

    def lends(self, run: str, other: str) -> bool:
        """Whether the other profile is scored with this one's model of the run, or its parent's."""
        if (parent := self.variants.get(run, "")) in self.runs and self.lends(parent, other):
            return True
        return getattr(self.other(other).runs.get(run), "trained_in", None) == self.name

    def sources_of(self, plan: RunPlan) -> list["Profile"]:
        """The other profiles whose examples the run's model learns from."""
        names = filter(None, [plan.trained_in, *plan.also_train_on])
        return [self.other(name) for name in names if name != self.name]

    def other(self, name: str) -> "Profile":
        if name not in self._others:
            self._others[name] = Profile(self.entries.file_of(name, "also_train_on"))
        return self._others[name]

    def run(self, name: str) -> RunPlan:
        if name not in self.runs:
            raise BenchmarkError(f"{self.file} has no run {name!r}.{did_you_mean(name, self.runs)}")
        return self.runs[name]

    def stages(self) -> Iterator[RunStage]:
        """The stages that make scores. A run's train stage comes before its others."""
        for run in self.runs:
            yield from (RunStage("train", run), RunStage("sensitivity", run))
        for run in self.params.scalability.retrained:
            yield from (RunStage("scalability", run, num) for num in self.params.padding.nums)
        yield from (RunStage("predictions", name) for name in self.params.predictions)

    @property
    def settings_hashes(self) -> list[str]:
        """Two hashes: of the settings behind the splits, and of those behind the added senses."""
        sections = (self.params.data, self.params.split, self.params.padding)
        *splits, padding = (x.model_dump(exclude={"nums"}, exclude_defaults=True) for x in sections)
        return [fingerprint([], *splits), fingerprint([], padding)]

    def retrained_with(self, run: str) -> list[RunStage]:
        """The retrainings that the run's sensitivity stage makes: DVC has none for `runs`.

        It cannot make stages from a list that a profile may leave out.
        """
        listed = self.params.scalability
        nums = self.params.padding.nums if run in listed.runs and run not in listed.towers else []
        return [RunStage("scalability", run, num) for num in nums]

    def folds_of(self, plan: RunPlan) -> range:
        """The folds that the run trains a model for. Without cross-validation, that is 0 alone."""
        folds = 0 if plan.trained_in else self.params.split.folds
        return range(1, folds + 1) if folds else range(1)

    def nums_of(self, run: str) -> list[int]:
        """The padded dictionaries that the run's model is tested on."""
        return self.params.padding.nums if self.runs[run].padded else []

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
        if stage in self.retrained_with(stage.run):
            return self.retrained_folder(stage.run) / str(stage.num)
        return self.work / "runs" / stage.kind / stage.name

    def retrained_folder(self, run: str) -> Path:
        return self.work / "runs" / "retrained" / run

    def results_folder(self, stage: RunStage) -> Path:
        """Where those scores are published. It is in git, and only ever replaced whole."""
        return self.reports / "runs" / stage.kind / stage.name
