"""Everything that a report is made from."""

from dataclasses import dataclass, field
from functools import cached_property

from benchmark.analysis.fusion import Choice, Fusion
from benchmark.analysis.gaps import Gaps
from benchmark.analysis.results import Measured, Results
from benchmark.analysis.run_names import FUSED, THREE_METHODS
from benchmark.analysis.score_reader import ScoreReader
from benchmark.core.run_files import TrainingRecord
from benchmark.data.answer_key import AnswerKey
from benchmark.data.data_params import SplitSettings
from benchmark.report.report_params import ReportSettings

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
    store: ScoreReader
    fusion: Fusion
    results: Results
    gaps: Gaps = field(default_factory=Gaps)

    @property
    def key(self) -> AnswerKey:
        return self.store.key

    @cached_property
    def records(self) -> dict[str, TrainingRecord]:
        return {run: self.store.record(run) for run in self.store.trained}

    @property
    def choices(self) -> list[Choice]:
        """The first seed's fusion for each encoder, best on validation first."""
        choices = [self.fusion.of_run(f"{FUSED}-{e}") for e in self.store.fused_encoders]
        return sorted(choices, key=lambda choice: -max(choice.validation_f1))

    @property
    def padded_encoders(self) -> list[str]:
        """Those of `choices` whose towers have scores with padded dictionaries."""
        return [choice.encoder for choice in self.choices if self.results.runs[choice.run].padded]

    def three_methods(self, encoder: str) -> dict[str, Measured]:
        """The two towers and their fusion, by method."""
        return {method: self.results.runs[f"{method}-{encoder}"] for method in THREE_METHODS}
