"""What a run cost, from the records of its training."""

from collections.abc import Sequence

from benchmark.analysis.results import CostSummary
from benchmark.core.run_files import Fit

_SHORTEST_SECONDS = 1e-4


def cost_of(fits: Sequence[Fit]) -> CostSummary:
    """The cost of one trained model, or the sum for a fusion's parts."""

    def total(name: str) -> int | None:
        counts = [count for fit in fits if (count := getattr(fit.details, name)) is not None]
        return sum(counts) if counts else None

    costs = [fit.cost for fit in fits]
    truncated = [fit.details.truncated for fit in fits if fit.details.truncated is not None]
    scoring = sum(_busy(fit, fit.cost.score_seconds, fit.cost.score_cpu_seconds) for fit in fits)
    training = sum(_busy(fit, fit.cost.train_seconds, fit.cost.train_cpu_seconds) for fit in fits)
    return CostSummary(
        train_seconds=round(training, 4),
        cpu_seconds=round(sum(c.train_cpu_seconds + c.score_cpu_seconds for c in costs), 4),
        examples_per_second=round(costs[0].scored_examples / max(scoring, _SHORTEST_SECONDS), 2),
        peak_memory_mb=max(cost.peak_memory_mb for cost in costs),
        parameters=total("parameters"),
        truncated=max(truncated, default=None),
        tokens=total("tokens"),
        invalid_answers=total("invalid_answers"),
        unanswered=total("unanswered"),
    )


def _busy(fit: Fit, wall_seconds: float, cpu_seconds: float) -> float:
    """The time that a run needed. For a network on a CPU, time spent waiting is left out."""
    return min(wall_seconds, cpu_seconds) if fit.details.device == "cpu" else wall_seconds
