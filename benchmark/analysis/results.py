"""Every measured number of a profile, as `results.json` stores it."""

import math
from typing import Literal, Self

from benchmark.analysis.statistics import LEVEL, Interval
from benchmark.core.documents import Derived, Record
from benchmark.core.metrics import Metrics
from benchmark.core.run_files import Borrowed

RULES = 2
"""Raise this when an edit changes a stored number, so that every workspace computes it again."""
RESULTS_FILE = "results.json"
METRICS_FILE = "metrics.json"
VALIDATION_FILE = "validation.json"
Direction = Literal["same direction", "opposite", "smaller than the paper's", "cannot tell"]
Verdict = Literal["supported", "contradicted", "inconclusive", "not tested"] | Direction
"""The first three are for the paper's own setting, and for counts in its data."""


class CostSummary(Record):
    """What the first seed cost. A fusion costs what its parts cost."""

    train_seconds: float
    cpu_seconds: float
    """The CPU time to train, and to score the validation and test sets."""
    examples_per_second: float
    peak_memory_mb: float
    parameters: int | None
    truncated: int | None
    tokens: int | None = None
    """The tokens sent to and received from an endpoint."""
    invalid_answers: int | None = None
    unanswered: int | None = None


class Measured(Record):
    """One run on the test split: the mean over its seeds. With padding, the first seed alone."""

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
    method: str = ""
    """For a declared fusion, or predictions made elsewhere, this is the run's name."""
    train_share: float = 1.0
    validation: Metrics | None = None
    by_meaning: Metrics | None = None
    """The metrics if a twin of the gold sense counts as right."""
    validation_by_meaning: Metrics | None = None
    padded_intervals: dict[int, dict[str, Interval]] = {}
    retrained_intervals: dict[int, dict[str, Interval]] = {}
    f1_by_weight: list[Interval] = []
    """For ContextAD on the whole training set: test F1 at each alpha."""
    doubts: list[str] = []
    """Why the run may not show what its method can do."""
    variant_of: str = ""
    part_seeds: list[int] = []
    """For a fusion: how many seeds each trained part has."""
    padded_slices: dict[int, dict[str, Metrics]] = {}
    """Metrics at the smallest and the largest Num, by the gold sense's training count."""
    masked: dict[int, Metrics] = {}
    """The retrained models' metrics, if they may not choose an added sense."""
    models: list[str] = []
    """The pretrained models that it starts from."""
    borrowed: Borrowed | None = None
    lost_by_shortlist: float | None = None
    """The percentage of test examples whose gold sense is a candidate, but not shortlisted."""

    def official(self, split: str) -> dict[str, float]:
        """The run's entry in `metrics.json` or `validation.json`."""
        is_test = split == "test"
        metrics = self.metrics if is_test else self.validation
        merged = self.by_meaning if is_test else self.validation_by_meaning
        more = (
            {"f1_by_meaning": merged.f1, "accuracy_by_meaning": merged.accuracy} if merged else {}
        )
        return metrics.official() | more if metrics else {}


class Difference(Record):
    """The first side's F1 less the second's."""

    f1: Interval
    p: float
    p_is_bound: bool
    """No resample was as extreme, so the true p may be any smaller number."""
    seeds: tuple[int, int]

    def stated_p(self, p: float | None = None) -> str:
        """The p-value as text. Give `p` to state a corrected value in its place."""
        p = self.p if p is None else p
        if (self.p_is_bound and p < 1) or p < 1e-4:
            return f"p < {math.ceil(round(max(p, 1e-4) * 1e4, 6)) / 1e4:g}"
        return f"p = {p:.4f}" if p < 0.01 else f"p = {p:.3f}"


class Contrast(Difference):
    """Where two runs differ."""

    only_first: float
    """Test examples that only the first run gets right, on average over the seeds."""
    only_second: float
    slices: dict[str, Interval]
    """The difference in accuracy, in each slice where its interval leaves out zero."""
    corrected_p: float | None = None
    """The leaderboard's p-value, if both runs are on it."""

    def describe(self, first: str, second: str) -> list[str]:
        """The contrast in sentences, of which the first is the plain answer."""
        value, low, high = self.f1
        seeds = " and ".join(map(str, self.seeds))
        better, worse = (first, second) if value > 0 else (second, first)
        p, corrected = self.p, "This pair is not on the leaderboard, so it has no corrected p."
        if self.corrected_p is not None:
            p = self.corrected_p
            corrected = f"Corrected for all pairs of the leaderboard: {self.stated_p(p)}."
        answer = f"{better} is significantly better than {worse}."
        if p >= LEVEL:
            answer = f"The difference between {first} and {second} is not significant."
        in_slices = [
            f"{name}: accuracy {gap.value:+.1f} ({gap.low:+.1f} to {gap.high:+.1f})."
            for name, gap in self.slices.items()
        ]
        return [
            answer,
            f"{first} less {second}: {value:+.2f} F1 (95% interval {low:+.2f} to {high:+.2f}). "
            f"Seeds: {seeds}.",
            f"For this pair alone, not corrected: {self.stated_p()}. {corrected}",
            f"Only {first} is right on {self.only_first:g} test examples, and only {second} on "
            f"{self.only_second:g}.",
            *(in_slices or ["No slice shows a clear difference."]),
        ]

    def reversed(self) -> Self:
        changes = {"only_first": self.only_second, "only_second": self.only_first}
        parts = {name: gap.negated() for name, gap in self.slices.items()}
        return self.model_copy(
            update={**changes, "f1": self.f1.negated(), "seeds": self.seeds[::-1], "slices": parts}
        )


class Comparison(Record):
    better: str
    worse: str
    p_value: float
    """The p-value after Holm's correction over all pairs of runs."""
    contrast: Contrast | None = None


class Finding(Record):
    """A claim, checked for one encoder."""

    subject: str
    verdict: Verdict
    difference: Interval
    seeds: int = 1
    remark: str = ""
    paper: float | None = None
    """The paper's own effect, quoted."""
    encoder: str = ""
    doubts: list[str] = []
    """Why its runs may not show what their methods can do. They change no verdict."""

    def __str__(self) -> str:
        value, low, high = self.difference
        facts = f"{low:+.2f} to {high:+.2f}, {self.seeds} seed{'s' * (self.seeds > 1)}"
        return f"{self.subject}: {value:+.2f} F1 ({facts}){self.remark and '. '}{self.remark}"


class Claim(Record):
    statement: str
    verdict: Verdict
    evidence: str
    findings: list[Finding] = []


class CurvePoint(Record):
    """An encoder's towers, trained on a share of the training set."""

    encoder: str
    share: float
    runs: dict[str, str]
    """The runs, by method."""
    gap: Interval
    """The sentence tower's F1 less the interpretation tower's."""
    gap_change: Interval | None = None
    """The gap with the whole training set, less this one."""
    epochs: float = 0
    further_changes: dict[str, Interval] = {}
    """The same for more epochs on these examples, and for the largest encoder."""


class Results(Derived):
    FORMAT = "adbench-results"
    COMPACT = True

    runs: dict[str, Measured]
    """Every run, with the best test F1 first."""
    references: dict[str, Metrics]
    slice_sizes: dict[str, int]
    resamples: int
    comparisons: list[Comparison]
    claims: list[Claim] = []
    data_claims: list[Claim] = []
    learning_curve: list[CurvePoint] = []
    references_by_meaning: dict[str, Metrics] = {}
    twin_share: float | None = None
    """The percentage of test examples whose gold sense has a twin."""
    against_parents: dict[str, Difference] = {}
    """Each variant's F1 less its parent's."""
    seed_spread: float = 0
    suspects: list[str] = []
    """Runs that are right so often that they may have read the test labels."""

    @property
    def only_on_curve(self) -> set[str]:
        """The runs that stand for a smaller training set."""
        return {run for x in self.learning_curve if x.share < 1 for run in x.runs.values()}

    @property
    def ranked(self) -> dict[str, Measured]:
        """The runs of the leaderboard: neither variants, nor those that only make a curve."""
        on_curve = self.only_on_curve
        return {n: run for n, run in self.runs.items() if n not in on_curve and not run.variant_of}

    def run_of_each_method(self, padded: bool = False) -> dict[str, str]:
        """A method's figure is that of its ranked run with the best validation F1. Best first.

        Without a validation split, it is that of the first by name. No test score has a say.
        With `padded`, only the runs that have padded scores compete.
        """
        whole = {
            n: x for n, x in self.ranked.items() if x.train_share == 1 and (x.padded or not padded)
        }
        chosen: dict[str, str] = {}
        for name in sorted(whole, key=lambda x: (-getattr(whole[x].validation, "f1", 0), x)):
            chosen.setdefault(whole[name].method or name, name)
        return chosen

    def describe_suspects(self) -> str:
        return (
            f"Right on almost every test example: {', '.join(self.suspects)}. Check that no gold "
            "label reaches such a run, as it would from the files under data/, work/ or reports/."
        )

    def beats(self, run: str) -> list[str]:
        return [c.worse for c in self.comparisons if c.better == run and c.p_value < LEVEL]
