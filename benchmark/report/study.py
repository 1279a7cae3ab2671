"""Everything that a report is made from."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from benchmark.analysis.fusion import Choice, Fusion
from benchmark.analysis.published import System, published
from benchmark.analysis.results import Measured, Results
from benchmark.analysis.run_names import FUSED, THREE_METHODS
from benchmark.analysis.score_reader import ScoreReader
from benchmark.core.run_files import TrainingRecord
from benchmark.data.answer_key import AnswerKey
from benchmark.data.data_params import SplitSettings
from benchmark.report.names import METHOD_TITLES, readable
from benchmark.report.report_params import ReportSettings


@dataclass(frozen=True)
class Study:
    profile: str
    settings: ReportSettings
    split: SplitSettings
    store: ScoreReader
    fusion: Fusion
    results: Results
    missing: Mapping[str, str] = field(default_factory=dict)
    """Why a stage, such as `train@bm25`, has no current scores."""
    pages: Collection[str] = ()
    """Which of index.html and `ERRORS_FILE` have been built."""
    installed: Callable[[Iterable[str]], Mapping[str, str]] = lambda _: {}
    """The versions of these libraries that this workspace would train with."""
    tried: Sequence[tuple[str, Any]] = ()
    """The method and the encoder of each try of a search."""

    @cached_property
    def tries(self) -> dict[str, int]:
        """How many settings a search has tried with each run's method and encoder."""
        kinds = {run: (x.method, x.options.get("encoder")) for run, x in self.records.items()}
        return {run: self.tried.count(kind) for run, kind in kinds.items() if kind in self.tried}

    @property
    def key(self) -> AnswerKey:
        return self.store.key

    @cached_property
    def records(self) -> dict[str, TrainingRecord]:
        return {run: self.store.record(run) for run in self.store.trained}

    @cached_property
    def runs(self) -> dict[str, Measured]:
        """The leaderboard's runs, best first."""
        return self.results.ranked

    @property
    def only_tests_transfer(self) -> bool:
        """Whether all its models were trained in other profiles."""
        return all(run.borrowed and run.borrowed.trained_in for run in self.results.runs.values())

    @property
    def tests_the_paper(self) -> bool:
        return bool(self.store.full_encoders)

    @property
    def quoted_systems(self) -> list[System]:
        return published().systems_on(self.key.checksums)

    @cached_property
    def metric(self) -> str:
        """The F1 that published systems give on this test set."""
        systems = self.quoted_systems
        return "class_f1" if systems and not any(system.f1 for system in systems) else "f1"

    @property
    def best_published(self) -> System | None:
        rivals = (system for system in self.quoted_systems if not system.is_baseline)
        return max(rivals, key=lambda system: getattr(system, self.metric), default=None)

    @cached_property
    def best_run(self) -> str:
        """The best run on validation. Only without such a split, it is the highest on test."""
        runs = self.results.runs
        names = self.results.run_of_each_method().values() or sorted(runs)
        if validated := {name: found.f1 for name in names if (found := runs[name].validation)}:
            return max(validated, key=validated.__getitem__)
        return max(names, key=lambda name: getattr(runs[name].metrics, self.metric))

    @cached_property
    def close_rivals(self) -> list[str]:
        """The other methods' runs that the best one does not significantly beat."""
        behind = [self.best_run, *self.results.beats(self.best_run)]
        return [run for run in self.results.run_of_each_method().values() if run not in behind]

    @property
    def reads_sciad(self) -> bool:
        return any(claim.verdict != "not tested" for claim in self.results.data_claims)

    @property
    def leads_with_the_paper(self) -> bool:
        return self.reads_sciad or self.settings.recreates_paper

    def examples_in(self, share: float) -> int:
        return max(round(share * self.key.uses("train").total()), 1)

    @property
    def sizes(self) -> str:
        train, test = (self.key.uses(split).total() for split in ("train", "test"))
        folds = self.split.folds
        return f"{test:,} in {folds} folds" if folds else f"{train:,} / {test:,}"

    @property
    def deduplication(self) -> str:
        return "Primer's deduplication of SciAD" if self.reads_sciad else "data.deduplicated"

    @property
    def choices(self) -> list[Choice]:
        """The first seed's fusion for each encoder, best on validation first."""
        choices = [self.fusion.of_run(f"{FUSED}-{e}") for e in self.store.full_encoders]
        return sorted(choices, key=lambda choice: -max(choice.validation_f1))

    @property
    def padded_encoders(self) -> list[str]:
        """The encoders whose towers have scores with padded dictionaries, best first."""
        return [choice.encoder for choice in self.choices if self.results.runs[choice.run].padded]

    def three_methods(self, encoder: str) -> dict[str, Measured]:
        """The two towers and their fusion, by title."""
        return {METHOD_TITLES[x]: self.results.runs[f"{x}-{encoder}"] for x in THREE_METHODS}

    @property
    def featured(self) -> dict[str, Measured]:
        """The further runs of the paper's tables and figures, by title."""
        return {readable(run): self.results.runs[run] for run in self.store.featured}
