"""Two runs side by side."""

import math
from collections.abc import Sequence

import numpy as np

from benchmark.analysis.judge import Judge
from benchmark.analysis.learning_curve import learning_curve
from benchmark.analysis.results import Contrast, CurvePoint, only_on_curve
from benchmark.analysis.slices import slices
from benchmark.analysis.statistics import LEVEL, Estimate
from benchmark.core.errors import BenchmarkError, did_you_mean


def leaderboard_resamples(judge: Judge, curve: Sequence[CurvePoint]) -> int:
    """With too few, no p-value could be small enough to survive the correction for all pairs."""
    pairs = math.comb(len(set(judge.runs) - only_on_curve(curve)), 2)
    return max(judge.settings.resamples, round(2 * pairs / LEVEL))


def contrast(judge: Judge, first: str, second: str, resamples: int = 0) -> Contrast:
    """By default with the leaderboard's resamples, so that both give the same p."""
    for run in (first, second):
        if run not in judge.runs:
            hint = did_you_mean(run, judge.runs) or f" The runs are {', '.join(judge.runs)}."
            raise BenchmarkError(f"There are no scores of a run {run!r}.{hint}")
    answers = judge.by_seed(first), judge.by_seed(second)
    resamples = resamples or leaderboard_resamples(judge, learning_curve(judge))
    difference = judge.difference(*answers, resamples)
    right = [100.0 * (side == judge.test.gold) for side in answers]
    parts = {name: part for name, part in slices(judge.test).items() if 0 < part.mean() < 1}
    differing = {}
    for name, part in parts.items():
        sides = (np.array([judge.sample.mean_replicates(row, part) for row in r]) for r in right)
        gap = Estimate.of_difference(*sides).interval(among=len(parts))
        if gap.low > 0 or gap.high < 0:
            differing[name] = gap
    a, b = (side / 100 if len(set(map(len, right))) == 1 else side.mean(0) / 100 for side in right)
    return Contrast(
        **dict(difference),
        only_first=round(float((a * (1 - b)).sum(axis=-1).mean()), 1),
        only_second=round(float((b * (1 - a)).sum(axis=-1).mean()), 1),
        slices=differing,
    )


def describe(found: Contrast, first: str, second: str) -> list[str]:
    """In sentences, for the command and for the page."""
    value, low, high = found.f1
    seeds = " and ".join(map(str, found.seeds))
    in_slices = [
        f"{name}: accuracy {gap.value:+.1f} ({gap.low:+.1f} to {gap.high:+.1f})."
        for name, gap in found.slices.items()
    ]
    return [
        f"{first} less {second}: {value:+.2f} F1 (95% interval {low:+.2f} to {high:+.2f}), "
        f"{found.stated_p()}. Seeds: {seeds}.",
        f"Only {first} is right on {found.only_first:g} test examples, and only {second} on "
        f"{found.only_second:g}.",
        *(in_slices or ["No slice shows a clear difference."]),
    ]


def reversed_contrast(found: Contrast) -> Contrast:
    changes = {"only_first": found.only_second, "only_second": found.only_first}
    parts = {name: gap.negated() for name, gap in found.slices.items()}
    return found.model_copy(
        update={**changes, "f1": found.f1.negated(), "seeds": found.seeds[::-1], "slices": parts}
    )
