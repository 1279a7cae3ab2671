"""Every measured number of a profile, as `results.json` stores it."""

from typing import Literal

from benchmark.analysis.statistics import LEVEL, Interval
from benchmark.core.documents import Document, Record
from benchmark.core.metrics import Metrics

RESULTS_FILE = "results.json"
METRICS_FILE = "metrics.json"
Verdict = Literal["supported", "contradicted", "inconclusive", "not tested"]


class CostSummary(Record):
    """Of the first seed. A fused run costs what its two towers cost."""

    train_seconds: float
    cpu_seconds: float
    """Training, and scoring the validation and test sets."""
    examples_per_second: float
    peak_memory_mb: float
    parameters: int | None
    truncated: int | None


class Measured(Record):
    """On the test split, with the first seed."""

    metrics: Metrics
    intervals: dict[str, Interval]
    f1_by_seed: list[float]
    ties: int
    slices: dict[str, Metrics]
    expense: CostSummary | None = None
    padded: dict[int, Metrics] = {}
    padded_validation: dict[int, Metrics] = {}
    retrained: dict[int, Metrics] = {}
    added_wins: dict[str, float] = {}
    """At the largest Num: the percentage of answers that are an added sense, by its source."""


class Comparison(Record):
    better: str
    worse: str
    p_value: float
    """After Holm's correction over all pairs of runs."""


class Claim(Record):
    statement: str
    verdict: Verdict
    evidence: str


class Results(Document):
    FORMAT = "adbench-results"
    COMPACT = True

    runs: dict[str, Measured]
    """Best F1 first."""
    references: dict[str, Metrics]
    slice_sizes: dict[str, int]
    resamples: int
    comparisons: list[Comparison]
    claims: list[Claim] = []
    data_claims: list[Claim] = []

    def p_value(self, first: str, second: str) -> float:
        return next(c.p_value for c in self.comparisons if {c.better, c.worse} == {first, second})

    def beats(self, run: str) -> list[str]:
        return [c.worse for c in self.comparisons if c.better == run and c.p_value < LEVEL]


Expense, RunResult = CostSummary, Measured  # their names in version 0.1
