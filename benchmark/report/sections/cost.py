"""What each run cost, and what it bought."""

from benchmark.report.drawing import COLOURS, frontier, look, name_points, panels
from benchmark.report.model import Block, Figure, RunName, Table, count, number
from benchmark.report.names import readable
from benchmark.report.study import Study

SHORTEST_DRAWN_SECONDS = 0.01
MOST_NAMED = 30
"""Of more points, only those on the frontier are named."""


def blocks(study: Study) -> list[Block]:
    has_tokens = any(run.expense and run.expense.tokens is not None for run in study.runs.values())
    rows = [
        [RunName(name), number(run.metrics.f1), number(cost.train_seconds, ",.1f")]
        + [number(cost.cpu_seconds, ",.1f"), count(cost.examples_per_second)]
        + [count(cost.peak_memory_mb), number(cost.parameters and cost.parameters / 1e6, ".1f")]
        + (
            [count(cost.tokens), count(cost.invalid_answers), count(cost.unanswered)]
            if has_tokens
            else []
        )
        for name, run in study.runs.items()
        if (cost := run.expense)
    ]
    table = Table(
        "Cost of each run",
        ["Run", "F1", "Training, s", "CPU time, s", "Examples scored per second"]
        + ["Peak memory, MB", "Parameters, millions"]
        + (["Tokens", "Answers that are no candidate", "Unanswered"] if has_tokens else []),
        {"": rows},
        "Training includes loading and validation. It and the scoring rate are by the wall clock, "
        "or by CPU time where a network on a CPU had to wait for a core. CPU time covers training "
        "and scoring the validation and test sets. A fusion costs its parts. Each is of one seed, "
        "measured once, on a machine that may have had other work.",
        sortable=True,
    )
    return [table, _quality_against_cost(study)]


def _quality_against_cost(study: Study) -> Figure:
    scored = sum(study.key.uses(split).total() for split in study.key.splits)
    devices = {fit.details.device for record in study.records.values() for fit in record.fits}
    on_cpu = devices <= {None, "cpu"}
    points = {}
    with panels(1, 1, (7.6, 4.6)) as (drawing, (panel,)):
        for name, run in study.runs.items():
            if cost := run.expense:
                wall_seconds = cost.train_seconds + scored / cost.examples_per_second
                seconds = max(cost.cpu_seconds if on_cpu else wall_seconds, SHORTEST_DRAWN_SECONDS)
                f1 = run.intervals["f1"]
                panel.vlines(seconds, f1.low, f1.high, lw=0.8, color=COLOURS[0], alpha=0.25)
                panel.plot(seconds, f1.value, ls="", ms=5, **look(0))
                points[readable(name)] = seconds, f1.value
        if points:
            times = sorted(seconds for seconds, _ in points.values())
            steps = zip(*frontier(points.values()), strict=True)
            panel.step(*steps, where="post", color=COLOURS[1], lw=1, zorder=1)
            clock = "CPU" if on_cpu else "Wall-clock"
            panel.set(xscale="log", xlabel=f"{clock} seconds to train and score", ylabel="F1, %")
            panel.set_xlim(times[0] / 8, times[-1] * 12)
            panel.xaxis.set_major_formatter("{x:,g}")
            panel.xaxis.set_minor_formatter("")
            leading = frontier(points.values())
            is_crowded = len(points) > MOST_NAMED
            named = {n: point for n, point in points.items() if point in leading or not is_crowded}
            name_points(drawing, panel, named)
    caption = (
        "Up and to the left is better. The orange line is the frontier: the best F1 that so much "
        "time has bought. The bars are 95% intervals."
    )
    return Figure("Quality against cost", caption, "cost", drawing if points else None)
