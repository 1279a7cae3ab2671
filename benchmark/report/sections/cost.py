"""What each run cost, and what it bought."""

from collections.abc import Sequence
from typing import Any

from benchmark.report.cells import RunName, count, number
from benchmark.report.drawing import COLOURS, legend_below, look, panels
from benchmark.report.model import Block, Figure, Table
from benchmark.report.names import readable
from benchmark.report.study import Study

SHORTEST_DRAWN_SECONDS = 0.01
_OF_ENDPOINTS = {
    "tokens": "Tokens",
    "invalid_answers": "Answers that are no candidate",
    "unanswered": "Unanswered",
}


def blocks(study: Study) -> list[Block]:
    costs = {name: (run, run.expense) for name, run in study.runs.items() if run.expense}
    of_endpoints = _OF_ENDPOINTS if any(x.tokens is not None for _, x in costs.values()) else {}
    rows = [
        [RunName(name), number(run.metrics.f1), number(cost.train_seconds, ",.1f")]
        + [number(cost.cpu_seconds, ",.1f"), count(cost.examples_per_second)]
        + [count(cost.peak_memory_mb), number(cost.parameters and cost.parameters / 1e6, ".1f")]
        + [count(getattr(cost, field)) for field in of_endpoints]
        for name, (run, cost) in costs.items()
    ]
    table = Table(
        "Cost of each run",
        ["Run", "F1", "Training, s", "CPU time, s", "Examples scored per second"]
        + ["Peak memory, MB", "Parameters, millions", *of_endpoints.values()],
        {"": rows},
        "Training includes loading and validation. It and the scoring rate are by the wall clock, "
        "or by CPU time where a network on a CPU had to wait for a core. CPU time covers training "
        "and scoring the validation and test sets. A fusion costs its parts. Each is of one seed, "
        "measured once, on a machine that may have had other work.",
        sortable=True,
    )
    return [table, _quality_against_cost(study)]


def frontier(points: Sequence[Any]) -> list[Any]:
    """From left to right, the points that are higher than all to their left."""
    return sorted(p for p in points if not any(q[0] < p[0] and q[1] >= p[1] for q in points))


def _quality_against_cost(study: Study) -> Figure:
    scored = sum(study.key.uses(split).total() for split in study.key.splits)
    devices = {fit.details.device for record in study.records.values() for fit in record.fits}
    on_cpu = devices <= {None, "cpu"}
    points = []
    for name, run in study.runs.items():
        if cost := run.expense:
            wall_seconds = cost.train_seconds + scored / cost.examples_per_second
            seconds = max(cost.cpu_seconds if on_cpu else wall_seconds, SHORTEST_DRAWN_SECONDS)
            points.append((seconds, *run.intervals["f1"], readable(name)))
    leading, drawing = frontier(points), None
    if points:
        with panels(1, 1, (7.6, 4.6)) as (drawing, (panel,)):
            times, f1, lows, highs, _ = zip(*points, strict=True)
            panel.vlines(times, lows, highs, lw=0.8, color=COLOURS[0], alpha=0.25)
            panel.plot(times, f1, ls="", ms=5, **look(0))
            panel.step(*[*zip(*leading, strict=True)][:2], where="post", color=COLOURS[1], zorder=1)
            for place, (seconds, value, _, _, name) in enumerate(leading, 1):
                panel.plot(seconds, value, "o", ms=11, color=COLOURS[1])
                panel.text(seconds, value, str(place), ha="center", va="center_baseline", size=8)
                panel.plot([], [], ls="", label=f"{place}: {name}")
            clock = "CPU" if on_cpu else "Wall-clock"
            panel.set(xscale="log", xlabel=f"{clock} seconds to train and score", ylabel="F1, %")
            panel.xaxis.set_major_formatter("{x:,g}")
            panel.xaxis.set_minor_formatter("")
            legend_below(drawing, panel, 2)
    caption = (
        "Each point is a run, with its 95% interval. Up and to the left is better. The orange line "
        "joins the numbered runs, which have the best F1 that so much time has bought."
    )
    return Figure("Quality against cost", caption, "cost", drawing)
