"""What each run cost, and what it bought."""

from benchmark.report.drawing import look, panels
from benchmark.report.model import Block, Figure, Table, count, number
from benchmark.report.study import Study

SHORTEST_DRAWN_SECONDS = 0.01


def blocks(study: Study) -> list[Block]:
    rows = [
        [name, number(run.metrics.f1), number(cost.train_seconds, ",.1f")]
        + [number(cost.cpu_seconds, ",.1f"), count(cost.examples_per_second)]
        + [count(cost.peak_memory_mb), number(cost.parameters and cost.parameters / 1e6, ".1f")]
        for name, run in study.results.runs.items()
        if (cost := run.expense)
    ]
    table = Table(
        "Cost of each run",
        ["Run", "F1", "Training, s", "CPU time, s", "Examples scored per second"]
        + ["Peak memory, MB", "Parameters, millions"],
        {"": rows},
        "Training includes loading and validation. It and the scoring rate are by the wall clock, "
        "or by CPU time where a network on a CPU had to wait for a core. CPU time covers training "
        "and scoring the validation and test sets. A fused run costs its two towers. Each time was "
        "measured once, on a machine that may have had other work.",
        sortable=True,
    )
    return [table, _quality_against_cost(study)]


def _quality_against_cost(study: Study) -> Figure:
    scored = sum(study.key.uses(split).total() for split in study.key.splits)
    devices = {fit.details.device for record in study.records.values() for fit in record.fits}
    on_cpu = devices <= {None, "cpu"}
    with panels(1, 1, (7.6, 4)) as (drawing, (panel,)):
        for series, (name, run) in enumerate(study.results.runs.items()):
            if cost := run.expense:
                wall_seconds = cost.train_seconds + scored / cost.examples_per_second
                seconds = max(cost.cpu_seconds if on_cpu else wall_seconds, SHORTEST_DRAWN_SECONDS)
                f1 = run.intervals["f1"]
                panel.vlines(seconds, f1.low, f1.high, lw=0.8, color=look(series)["color"])
                panel.plot(seconds, f1.value, ls="", ms=6, label=name, **look(series))
        clock = "CPU" if on_cpu else "Wall-clock"
        panel.set(xscale="log", xlabel=f"{clock} seconds to train and score", ylabel="F1, %")
        panel.xaxis.set_major_formatter("{x:,g}")
        panel.xaxis.set_minor_formatter("")
        drawing.legend(loc="outside right upper", fontsize=8)
    caption = "Up and to the left is better. The bars are 95% intervals."
    return Figure("Quality against cost", caption, "cost", drawing)
