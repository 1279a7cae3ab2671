"""The standing of each of a profile's stages. Every command that shows a score starts here."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import benchmark
from benchmark.analysis.gaps import Gaps
from benchmark.analysis.run_names import TOWERS
from benchmark.core.files import fingerprint
from benchmark.core.prepared import UNPADDED
from benchmark.core.run_files import scores_file
from benchmark.core.standing import Identity, Standing
from benchmark.data.answer_key import KEY_FILE
from stages.common.checking import RunChecker
from stages.common.data_hashes import data_hashes
from stages.common.failures import has_failed
from stages.common.profile import Profile
from stages.common.recipes import predictions_recipe
from stages.common.schema import Params, read_params
from stages.common.stored import recipe_of, record_in, standing_in

_JUDGING_CODE = [
    Path(benchmark.__path__[0], name)
    for name in ("analysis", "core/metrics.py", "core/weighting.py")
]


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
    def __init__(self, profile: Profile) -> None:
        self.profile, self.checker = profile, RunChecker(profile)
        self.params, self._data_hashes = read_params(profile), data_hashes(profile)
        self.recipes = self.checker.recipes(list(self.params.runs)) | {
            name: predictions_recipe(given.file) for name, given in self.params.predictions.items()
        }
        external = (RunStage("predictions", name) for name in self.params.predictions)
        self.stages = [*run_stages(self.params), *external]

    def wanted(self, stage: RunStage) -> Identity:
        recipe = self.recipes[stage.run]
        nums = self.params.padding.nums if stage.kind == "sensitivity" else [stage.num]
        hashes = {num: self._data_hashes.get(num) for num in nums}
        return Identity(recipe if stage.kind == "train" else recipe.of_first_seed(), hashes)

    @cached_property
    def standings(self) -> dict[RunStage, Standing]:
        """The standing of each stage's published scores."""
        return {stage: self.standing_of(stage) for stage in self.stages}

    def has(self, stage: RunStage) -> bool:
        """Whether the stage's scores count. Padded ones count only if their run's own do."""
        trained = self.standings.get(RunStage("train", stage.run), self.standings[stage])
        return self.standings[stage].is_current and trained.is_current

    @cached_property
    def seeds(self) -> dict[str, list[int]]:
        """The seeds of each current run. A method that takes none keeps its stored one."""
        seeds = {}
        for run in (run for run in self.params.runs if self.has(RunStage("train", run))):
            recipe, record = self.recipes[run], record_in(self.profile.results_folder("train", run))
            seeds[run] = [record.fits[0].seed] if record and not recipe.takes_seed else recipe.seeds
        return seeds

    @property
    def gaps(self) -> Gaps:
        found = self.standings.items()
        return Gaps({str(stage): each.reason for stage, each in found if not each.is_current})

    @cached_property
    def basis(self) -> str:
        """A hash of all that the results are computed from."""
        stages, params = list(filter(self.has, self.stages)), self.params
        files = [scores_file(self.profile.results_folder(s.kind, s.name)) for s in stages]
        files += [self.profile.reports / KEY_FILE, *_JUDGING_CODE]
        settings = [params.fusion, params.evaluation, params.report.paper_setting]
        return fingerprint(files, stages, self.seeds, self.profile.variants, repr(settings))

    def standing_of(self, stage: RunStage) -> Standing:
        folder = self.profile.results_folder(stage.kind, stage.name)
        wanted, unrecorded = self.wanted(stage), None
        is_failed = has_failed(self.profile, str(stage), self.recipes[stage.run])
        if stage.kind == "predictions" and not is_failed:
            unrecorded = wanted.recipe
        if stage.kind == "sensitivity":
            record = record_in(self.profile.results_folder("train", stage.run))
            unrecorded = recipe_of(record, wanted.recipe) if record and not record.recipe else None
        found = standing_in(folder, wanted, unrecorded)
        reason = "failed" if self.params.data.train else "failed, on data that is for testing only"
        return found._replace(reason=reason) if is_failed and not found.is_current else found
