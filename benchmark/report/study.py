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
        return (
            f"{test:,} in {self.split.folds} folds" if self.split.folds else f"{train:,} / {test:,}"
        )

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
