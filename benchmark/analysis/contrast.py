"""Two runs side by side."""

from benchmark.analysis.judge import Judge
from benchmark.analysis.results import Contrast
from benchmark.analysis.statistics import LEVEL, Estimate
from benchmark.core.errors import BenchmarkError, did_you_mean


def contrast(judge: Judge, first: str, second: str) -> Contrast:
    """How two runs differ on the test split. The p-value is for this pair alone."""
    for run in (first, second):
        if run not in judge.runs:
            hint = did_you_mean(run, judge.runs) or f" The runs are {', '.join(judge.runs)}."
            raise BenchmarkError(f"There are no scores of a run {run!r}.{hint}")
    answers = judge.by_seed(first), judge.by_seed(second)
    ours, theirs = map(judge.accuracy_by_slice, (first, second))
    differing = {}
    for name in ours:
        gap = Estimate.of_difference(ours[name], theirs[name])
        if gap.is_clear(among=len(ours)):
            differing[name] = gap.interval(among=len(ours))
    right = [side == judge.test.gold for side in answers]
    a, b = (1.0 * side if len(right[0]) == len(right[1]) else side.mean(0) for side in right)
    return Contrast(
        **dict(judge.difference(first, second)),
        only_first=round(float((a * (1 - b)).sum(axis=-1).mean()), 1),
        only_second=round(float((b * (1 - a)).sum(axis=-1).mean()), 1),
        slices=differing,
    )


def describe(found: Contrast, first: str, second: str) -> list[str]:
    """The contrast in sentences, of which the first is the plain answer."""
    value, low, high = found.f1
    seeds = " and ".join(map(str, found.seeds))
    better, worse = (first, second) if value > 0 else (second, first)
    p, corrected = found.p, "This pair is not on the leaderboard, so it has no corrected p."
    if found.corrected_p is not None:
        p = found.corrected_p
        corrected = f"Corrected for all pairs of the leaderboard: {found.stated_p(p)}."
    answer = f"{better} is significantly better than {worse}."
    if p >= LEVEL:
        answer = f"The difference between {first} and {second} is not significant."
    in_slices = [
        f"{name}: accuracy {gap.value:+.1f} ({gap.low:+.1f} to {gap.high:+.1f})."
        for name, gap in found.slices.items()
    ]
    return [
        answer,
        f"{first} less {second}: {value:+.2f} F1 (95% interval {low:+.2f} to {high:+.2f}). "
        f"Seeds: {seeds}.",
        f"For this pair alone, not corrected: {found.stated_p()}. {corrected}",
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
