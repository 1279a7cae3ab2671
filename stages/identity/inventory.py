"""The standing of a profile's results. Whatever shows a score or loads a model asks here."""

from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from benchmark.analysis.results import RULES
from benchmark.core.errors import BenchmarkError
from benchmark.core.files import fingerprint, sha256
from benchmark.core.recipe import PREDICTIONS, Recipe, Standing, standing
from benchmark.core.run_files import scores_file
from benchmark.data.answer_key import KEY_FILE, AnswerKey
from benchmark.data.sources import read_source
from stages.identity.machine import git
from stages.identity.recipes import Today, asked_recipe, recipe_in
from stages.identity.shipped import ABSENT, code_of
from stages.parameters.entries import profile_files
from stages.parameters.profile import Profile, RunStage


class Inventory:
    def __init__(self, profile: Profile) -> None:
        self.profile, self.params, self.today = profile, profile.params, Today(profile)

    @cached_property
    def standings(self) -> dict[RunStage, Standing]:
        """The standing of each stage's published scores."""
        return {stage: self.published(stage) for stage in self.profile.stages()}

    def has(self, stage: RunStage) -> bool:
        """Whether the stage's scores count. Padded ones count only if their run's own do."""
        trained = self.standings.get(RunStage("train", stage.run), self.standings[stage])
        return self.standings[stage].is_current and trained.is_current

    @property
    def missing(self) -> dict[str, str]:
        """Why a stage, such as `train@bm25`, has no current scores."""
        return {str(stage): x.reason for stage, x in self.standings.items() if not x.is_current}

    @cached_property
    def seeds(self) -> dict[str, list[int]]:
        """The seeds of each current run. A method that takes none keeps its stored one."""
        stages = (RunStage("train", run) for run in self.profile.runs)
        made = {x.run: recipe_in(self.profile.results_folder(x)) for x in stages if self.has(x)}
        plans = self.profile.runs
        return {run: (plans[run] if x.takes_seed else x).seeds for run, x in made.items() if x}

    @cached_property
    def basis(self) -> str:
        """A hash of all that the results are computed from."""
        stages, params = list(filter(self.has, self.standings)), self.params
        files = [scores_file(self.profile.results_folder(stage)) for stage in stages]
        settings = repr([params.fusion, params.evaluation, params.report.paper_setting, RULES])
        settings += repr([params.featured, [run for run, x in params.runs.items() if not x.padded]])
        settings += self.basis_of_lenders
        key = self.profile.reports / KEY_FILE
        return fingerprint([*files, key], stages, self.seeds, self.profile.variants, settings)

    @cached_property
    def basis_of_lenders(self) -> str:
        """The same for the profiles whose weights a fusion takes, if there is no validation."""
        names = {x.trained_in for x in self.profile.runs.values() if not self.params.data.train}
        return "".join(Inventory(self.profile.other(x)).basis for x in sorted(filter(None, names)))

    def published(self, stage: RunStage) -> Standing:
        found, mark = self.standing_in(self.profile.results_folder(stage), stage), self.mark(stage)
        if found.is_current or not mark.exists() or mark.read_text() != self.ticket(stage.run):
            return found
        why = "" if self.params.data.train else ", on data that is for testing only"
        return found._replace(reason=f"failed{why}")

    def mark(self, stage: RunStage) -> Path:
        """The file that holds the stage's ticket, if its last attempt failed."""
        return self.profile.work / "failed" / str(stage)

    def standing_in(self, folder: Path, stage: RunStage) -> Standing:
        if not (made := recipe_in(folder)) or not scores_file(folder).exists():
            return Standing("missing", "no scores are stored")
        if made.scores != fingerprint([scores_file(folder)]):
            return Standing("missing", f"{folder} holds other scores than its recipe recorded")
        now = self._now(made, stage.run)
        nums = self.profile.nums_of(stage.run) if stage.kind == "sensitivity" else [stage.num]
        seeds = now.seeds if stage.kind == "train" else now.seeds[:1]
        data = {num: self.data_hashes.get(num) for num in nums}
        return standing(made, now.model_copy(update={"seeds": seeds, "data": data}))

    def _now(self, made: Recipe, run: str) -> Recipe:
        if run in self.profile.runs:
            return self.today.of(made, run)
        file = self.params.predictions[run].file
        # An absent file of predictions makes no score stale, since it may not be in git.
        if (found := self.today.hash(file)) == ABSENT:
            found = made.files.get(file, ABSENT)
        return made.model_copy(update={"method": PREDICTIONS, "files": {file: found}})

    def recipes(self, run: str) -> list[Recipe]:
        """The recipes of the run's results that DVC has or had, and of the published ones."""
        profile = self.profile
        stages = [stage for stage in self.profile.stages() if stage.run == run]
        folders = [*map(profile.output_folder, stages), *map(profile.results_folder, stages)]
        found = list(filter(None, map(recipe_in, folders)))
        for file in sorted(profile.work.glob(f"earlier/{run}/*.json")):
            with suppress(BenchmarkError):
                found.append(Recipe.read(file))
        return found

    def own_files(self, run: str) -> list[str]:
        """What of the workspace another machine needs for the run: all code, and what it reads."""
        recipes = [asked_recipe(self.profile, run), *self.recipes(run)]
        named = {
            name for recipe in recipes for name in recipe.files if not Path(name).is_absolute()
        }
        code = git("ls-files", "--cached", "--others", "--exclude-standard", "*.py") or ""
        named |= {x.params.data.folder for x in self.profile.sources_of(self.profile.runs[run])}
        return sorted(named | {*code.splitlines(), *map(str, profile_files(Path()).values())})

    def ticket(self, run: str) -> str:
        """What DVC knows the run by: the ticket of a result that still holds, or else a new one.

        So the ticket stays as it is when a first training adds what it read.
        """
        if run not in self.profile.runs:
            return self.today.hash(self.params.predictions[run].file)
        holds, plan = defaultdict[str, bool](lambda: True), self.profile.runs[run]
        state = {name: self.today.hash(name) for name in code_of(plan.method)}
        for made in self.recipes(run):
            now = self.today.of(made, run)
            holds[made.ticket] &= not (made.fault or now.fault or made.changes(now))
            holds[made.ticket] &= made.libraries == now.libraries
            state |= now.files | now.models | now.libraries | now.borrowed
        ticket = fingerprint([], plan.asked, plan.train_share, state)
        while ticket in holds:
            ticket = fingerprint([], ticket)
        return next((known for known, does in holds.items() if does), ticket)

    @cached_property
    def data_hashes(self) -> dict[int, str]:
        """The key's hash of the data at each Num, unless a setting or a file has changed since."""
        if not (self.profile.reports / KEY_FILE).exists():
            return {}
        key, now = AnswerKey.read(self.profile.reports / KEY_FILE), self.profile.settings_hashes
        is_same = [old == new for old, new in zip(key.settings or now, now, strict=True)]
        folders = [Path(self.params.data.folder), Path(self.params.padding.folder)]
        for place, (folder, origin) in enumerate(zip(folders, key.origins, strict=False)):
            pins = read_source(folder).pins if folder.is_dir() else {}
            for name, before in origin.sha256.items():
                own = sha256(folder / name) if (folder / name).is_file() else before
                is_same[place] &= pins.get(name, own) == before
        return {n: found for n, found in key.data_hashes.items() if all(is_same[: 2 if n else 1])}
