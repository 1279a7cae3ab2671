"""A profile's current scores, and the results that follow from them. Stale ones are left out."""

from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import TypeVar

from benchmark.analysis.evaluation import evaluate
from benchmark.analysis.fusion import FUSION_FILE, Fusion, choose_weights
from benchmark.analysis.judge import Judge
from benchmark.analysis.results import RESULTS_FILE, Results
from benchmark.analysis.run_names import parts_of
from benchmark.analysis.score_reader import ScoreReader
from benchmark.core.documents import Derived
from benchmark.core.errors import BenchmarkError, warn_once
from benchmark.core.examples import Labelled
from benchmark.core.prepared import UNPADDED
from benchmark.core.recipe import describe_missing
from benchmark.data.answer_key import KEY_FILE, AnswerKey
from benchmark.report.report_params import ERRORS_FILE
from benchmark.report.study import Study
from stages.identity.inventory import Inventory
from stages.identity.reads import versions_of
from stages.identity.shipped import JUDGING, library_hash, shipped
from stages.identity.tries import stored_tries
from stages.parameters.profile import Profile, RunStage

Stored = TypeVar("Stored", bound=Derived)


class Opened:
    """Each step from scores to a study is read if it is current, and otherwise computed."""

    def __init__(self, profile: Profile) -> None:
        self.key = AnswerKey.read(profile.reports / KEY_FILE)  # Its message says what to run first.
        self.profile, self.params, self.inventory = profile, profile.params, Inventory(profile)
        self._remedy = f"`adbench repro --profile {profile.name} --reuse`"

    @cached_property
    def scores(self) -> ScoreReader:
        """A reader of the current scores. It fails only if no run has any."""
        has, seeds, params = self.inventory.has, self.inventory.seeds, self.params
        external = [name for name in params.predictions if has(RunStage("predictions", name))]
        if not seeds and not external:
            stage, cause = next(iter(self.inventory.missing.items()))
            raise BenchmarkError(
                f"No run of {self.profile.name} has scores to report. {stage}: {cause}. Run "
                f"{self._remedy}."
            )
        nums_of = self.profile.nums_of
        unfinished = {stage.run for stage in self.profile.stages() if not has(stage)}
        return ScoreReader(
            self.profile.reports,
            self.key,
            run_seeds=seeds,
            external=external,
            retrained=[run for run in params.scalability.retrained if run not in unfinished],
            padded=[run for run in seeds if has(RunStage("sensitivity", run)) and nums_of(run)],
            fusions=params.fusion.runs,
            variants=self.profile.variants,
            featured=params.featured,
        )

    @cached_property
    def fusion(self) -> Fusion:
        return self._stored(Fusion, FUSION_FILE) or self.choose_weights()

    def choose_weights(self) -> Fusion:
        """Without a validation split, a fusion of another profile's models has its weight."""
        store, lent = self.scores, []
        choices_in = cache(lambda name: Opened(self.profile.other(name)).fusion.choices)
        for run in () if self.key.uses("validation") else store.fusions:
            source, *others = {self.profile.runs[x].trained_in for x in store.trained_parts(run)}
            made = choices_in(source) if source and not others else []
            for choice in [x for x in made if (x.run, x.parts) == (run, store.fusions[run])][:1]:
                lent.append(choice.model_copy(update={"seed": store.seeds_of(run)[0]}))
        return choose_weights(store, self.params.fusion.sentence_weights, lent)

    @cached_property
    def judge(self) -> Judge:
        params = self.params
        return Judge(self.scores, self.fusion, params.evaluation, params.report.paper_setting)

    @cached_property
    def results(self) -> Results:
        return self._stored(Results, RESULTS_FILE) or evaluate(self.judge)

    @cached_property
    def study(self) -> Study:
        tries = [
            x for x in stored_tries(self.profile) if x.data_hash == self.key.data_hashes[UNPADDED]
        ]
        return Study(
            self.profile.name,
            self.params.report,
            self.params.split,
            self.scores,
            self.fusion,
            self.results,
            self.inventory.missing,
            {name for name in ("index.html", ERRORS_FILE) if self._file(name).exists()},
            versions_of,
            [(each.method, each.options.get("encoder")) for each in tries],
        )

    def write(self, computed: Derived, name: str) -> None:
        """Store what was computed. An edit that changes no number leaves the file as it is."""
        file, as_shipped = self._file(name), computed.based_on(self.inventory.basis)
        if type(computed).read_if_of(file, self.inventory.basis) != as_shipped:
            computed.based_on(self.inventory.basis + _own_judging()).write(file)

    def _stored(self, kind: type[Stored], name: str) -> Stored | None:
        return kind.read_if_of(self._file(name), self.inventory.basis + _own_judging())

    def _file(self, name: str) -> Path:
        return self.profile.reports / name

    def require(self, runs: Iterable[str]) -> None:
        """Refuse a run that has no current scores."""
        for run in runs:
            self.require(x for x in self.params.fusion.runs.get(run) or parts_of(run) if x != run)
            for stage in (RunStage("train", run), RunStage("predictions", run)):
                if reason := self.inventory.missing.get(str(stage)):
                    raise BenchmarkError(
                        f"{run} has no current scores ({reason}). Run {self._remedy}."
                    )

    def warn_of_gaps(self) -> None:
        if missing := describe_missing(self.inventory.missing):
            warn_once(
                f"Left out of {self.profile.name}: {missing}. {self._remedy} makes these scores."
            )

    def test_split(self) -> Labelled:
        """The examples that the stored scores are about."""
        test, data = self.profile.data.labelled("test"), self.profile.data
        if data.hash() != self.key.data_hashes[UNPADDED]:
            raise BenchmarkError(
                f"{data.splits} is not the data that was scored. Run {self._remedy}."
            )
        return test


def _own_judging() -> str:
    """A hash of the code that judges, if it is not what adbench ships."""
    return library_hash(*JUDGING).removeprefix(shipped()["judging"])
