"""Whether what holds with this much data is likely to hold with more."""

from benchmark.analysis.results import CurvePoint, only_on_curve
from benchmark.analysis.run_names import BASELINE, FUSED, SENTENCE
from benchmark.report.drawing import band, legend_below, look, panels
from benchmark.report.model import NOTHING, Block, Cell, Figure, Table, count, number, with_interval
from benchmark.report.names import METHOD_TITLES, spelled
from benchmark.report.report_params import ASSETS
from benchmark.report.study import Study

_TITLES = METHOD_TITLES | {BASELINE: "Most frequent"}


def blocks(study: Study) -> list[Block]:
    curves: dict[str, list[CurvePoint]] = {}
    for point in study.results.learning_curve:
        curves.setdefault(spelled(point.encoder), []).append(point)
    if not curves:
        return []

    def row(point: CurvePoint) -> list[Cell]:
        runs = {m: study.results.runs[run] for m, run in point.runs.items()}
        f1 = [number(runs[method].metrics.f1) if method in runs else NOTHING for method in _TITLES]
        steps = study.records[point.runs[SENTENCE]].fits[0].details.steps
        changes = {"all examples": point.gap_change} | point.further_changes
        texts = (f"{spelled(x)}: {with_interval(by, '+.1f')}" for x, by in changes.items() if by)
        sizes = [study.examples_in(point.share), steps, len(runs[FUSED].f1_by_seed)]
        return [*map(count, sizes), *f1, with_interval(point.gap, "+.1f"), "; ".join(texts)]

    doubtful = [
        run
        for run in sorted(only_on_curve(study.results.learning_curve))
        if study.results.runs[run].doubts
    ]
    table = Table(
        "F1 by training examples",
        ["Examples", "Steps", "Seeds", *_TITLES.values(), "Gap", "Its change with"],
        {encoder: list(map(row, points)) for encoder, points in curves.items()},
        "The gap is the sentence tower's F1 less the other tower's. The intervals are at 95%."
        + (f" In doubt: {', '.join(doubtful)}." if doubtful else ""),
        prose=True,
    )
    drawn = {name: [x for x in own if x.epochs == own[-1].epochs] for name, own in curves.items()}
    return [_figure(study, {name: own for name, own in drawn.items() if own[1:]} or curves), table]


def _figure(study: Study, curves: dict[str, list[CurvePoint]]) -> Figure:
    with panels(len(curves), 2, (7.4, 2.7 * len(curves) + 0.6)) as (drawing, axes):
        for (encoder, points), left, right in zip(
            curves.items(), axes[::2], axes[1::2], strict=True
        ):
            sizes = [study.examples_in(point.share) for point in points]
            for series, (method, title) in enumerate(_TITLES.items()):
                if all(method in point.runs for point in points):
                    f1 = [study.results.runs[point.runs[method]].metrics.f1 for point in points]
                    left.plot(sizes, f1, label=title, **look(series))
            band(right, sizes, [point.gap for point in points], series=6)
            right.axhline(0, color="grey", lw=1)
            for panel, title in ((left, "F1, %"), (right, "Sentence less interpretation, F1")):
                panel.set(title=encoder, xscale="log", xlabel="Training examples", ylabel=title)
                panel.set_xticks(sizes, [f"{size:,}" for size in sizes])
                panel.minorticks_off()
        legend_below(drawing, axes[0], 3)
    caption = "Each smaller training set lies within the next. The band is a 95% interval."
    return Figure("The learning curve", caption, f"{ASSETS}/learning-curve", drawing)
