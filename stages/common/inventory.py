"""Which of a profile's stages have published scores that fit its data and parameters."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from baselines.common.method_options import same_options
from benchmark.analysis.gaps import REUSED_FILE, Gaps, Reused
from benchmark.analysis.run_names import TOWERS
from benchmark.core.errors import BenchmarkError
from benchmark.core.files import fingerprint
from benchmark.core.prepared import UNPADDED
from benchmark.core.recipe import Recipe
from benchmark.core.run_files import (
    RECIPE_FILE,
    RECORD_FILE,
    SCORES_FILE,
    StoredScores,
    TrainingRecord,
)
from stages.common.profile import Profile, RunPlan
from stages.common.schema import Params, read_params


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


def run_stages(params: Params) -> Iterator[RunStage]:
    """The stages that need a model. A run's train stage comes before its others."""
    for run in params.runs:
        yield from (RunStage("train", run), RunStage("sensitivity", run))
    for run in (
        f"{tower}-{encoder}" for encoder in params.scalability.encoders for tower in TOWERS
    ):
        yield from (RunStage("scalability", run, num) for num in params.padding.nums)


class Inventory:
    """It imports a method only if its options seem to have changed.

    `data_hash` names the profile's data at a Num.
    """

    def __init__(self, profile: Profile, data_hash: Callable[[int], str | None]) -> None:
        self._profile, self._data_hash = profile, data_hash
        self.params = read_params(profile)
        self.records: dict[str, TrainingRecord] = {}
        self.seeds: dict[str, list[int]] = {}
        """Of each run that has scores."""
        self.gaps = Gaps()
        external = [RunStage("predictions", name) for name in self.params.predictions]
        for stage in [*run_stages(self.params), *external]:
            try:
                self._admit(stage)
            except BenchmarkError as error:
                self.gaps.missing[str(stage)] = str(error)
        if (file := profile.reports / REUSED_FILE).exists():
            noted = Reused.read(file).stages
            for stage in filter(self.has, run_stages(self.params)):
                if (note := noted.get(str(stage))) and note.scores == scores_hash(profile, stage):
                    self.gaps.reused[str(stage)] = note

    def has(self, stage: RunStage) -> bool:
        """A run that lacks only later seeds has scores to show."""
        return (
            stage.run in self.seeds
            if stage.kind == "train"
            else str(stage) not in self.gaps.missing
        )

    def _admit(self, stage: RunStage) -> None:
        folder = self._profile.results_folder(stage.kind, stage.name)
        trained = self.records.get(stage.run)
        if not (folder / SCORES_FILE).exists():
            raise BenchmarkError("no scores are stored")
        if stage.kind in ("sensitivity", "scalability") and not trained:
            raise BenchmarkError("its run has no scores")
        hashes = {part.num: part.data_hash for part in StoredScores.read(folder / SCORES_FILE).sets}
        widest = max(self.params.padding.nums, default=None)
        if any(self._data_hash(num) != found for num, found in hashes.items()) or (
            stage.kind == "sensitivity" and max(hashes, default=None) != widest
        ):
            raise BenchmarkError("it holds scores for other data or padding than the profile has")
        if stage.kind == "train":
            self._admit_training(stage.run, TrainingRecord.read(folder / RECORD_FILE))
        elif stage.kind == "sensitivity" and trained:
            made_by = Recipe.read(folder / RECIPE_FILE) if (folder / RECIPE_FILE).exists() else None
            if made_by != (trained.recipe and trained.recipe.of_first_seed()):
                raise BenchmarkError("its scores are those of an earlier model")
        elif trained:
            record = TrainingRecord.read(folder / RECORD_FILE)
            if not _agree(record.options, trained.options) or _draw(record) != _draw(trained):
                raise BenchmarkError("its scores were made with other options than its run's")

    def _admit_training(self, run: str, record: TrainingRecord) -> None:
        plan = self._profile.plan(run, record.options)
        stored = [fit.seed for fit in record.fits]
        wanted = stored if record.recipe and not record.recipe.takes_seed else plan.seeds
        if wanted[0] != stored[0]:
            raise BenchmarkError("it holds scores for other seeds than the run has")
        self.records[run], self.seeds[run] = record, [seed for seed in wanted if seed in stored]
        same = (plan.method, plan.train_share) == (record.method, record.train_share)
        if not same or self._has_other_options(run, record, plan):
            self.gaps.other_options.append(run)
        if absent := [str(seed) for seed in wanted if seed not in stored]:
            raise BenchmarkError(f"no scores are stored for seed {', '.join(absent)}")

    def _has_other_options(self, run: str, record: TrainingRecord, plan: RunPlan) -> bool:
        """Only a recipe shows that an option was taken out, and only the method knows for sure."""
        file = self._profile.recipe_file(run)
        checked = Recipe.read(file).options if file.exists() else {}
        if _holds(record.options, plan.options) and _agree(record.options, checked):
            return False
        return not same_options(record.method, record.options, plan.options)


def scores_hash(profile: Profile, stage: RunStage) -> str:
    return fingerprint([profile.results_folder(stage.kind, stage.name)])


def _draw(record: TrainingRecord) -> tuple[int, float]:
    return record.fits[0].seed, record.train_share


def _holds(recorded: object, given: object) -> bool:
    """A record also has the defaults, which need not be given."""
    if isinstance(recorded, dict) and isinstance(given, str):  # a model given by its name alone
        return recorded == {"model": given, "revision": None}
    if isinstance(recorded, dict) and isinstance(given, dict):
        return all(_holds(recorded.get(str(name)), value) for name, value in given.items())
    return recorded == given


def _agree(first: object, second: object) -> bool:
    """An option that only one of two records has was added between them."""
    if isinstance(first, dict) and isinstance(second, dict):
        return all(_agree(first[name], second[name]) for name in first.keys() & second.keys())
    return first == second
