"""Everything that a report is made from."""

from dataclasses import dataclass
from functools import cached_property

from benchmark.analysis.fusion import Choice, Fusion
from benchmark.analysis.results import Results, RunResult
from benchmark.analysis.store import THREE_METHODS, Store
from benchmark.core.stored import RunRecord
from benchmark.data.answer_key import AnswerKey
from benchmark.data.settings import SplitSettings
from benchmark.report.settings import ReportSettings

METHOD_TITLES = {
    "binary_classification": "Binary classification",
    "interpretation_combination": "Interpretation combination",
    "sentence_combination": "Sentence combination",
    "contextad": "Score fusion (ContextAD)",
}


@dataclass(frozen=True)
class Study:
    profile: str
    settings: ReportSettings
    split: SplitSettings
    store: Store
    fusion: Fusion
    results: Results

    @property
    def key(self) -> AnswerKey:
        return self.store.key

    @cached_property
    def records(self) -> dict[str, RunRecord]:
        return {run: self.store.record(run) for run in self.store.trained}

    @property
    def choices(self) -> list[Choice]:
        """The first seed's fusion for each encoder, best on validation first."""
        choices = [self.fusion.choice(e, self.store.seeds[0]) for e in self.store.fused_encoders]
        return sorted(choices, key=lambda choice: -max(choice.validation_f1))

    def three_methods(self, encoder: str) -> dict[str, RunResult]:
        """The two towers and their fusion, by method."""
        return {method: self.results.runs[f"{method}-{encoder}"] for method in THREE_METHODS}
