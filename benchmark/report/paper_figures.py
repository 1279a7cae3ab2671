"""The paper's Figures 4 to 8."""

import math
from collections import Counter
from collections.abc import Iterable
from statistics import fmean
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from benchmark.analysis.fusion import Choice
from benchmark.analysis.published import published
from benchmark.analysis.run_names import FUSED
from benchmark.report.drawing import COLOURS, band, legend_below, lettered, look, panels
from benchmark.report.model import Figure
from benchmark.report.names import METHOD_TITLES, listed, model_names, spelled
from benchmark.report.study import Study

METRIC_TITLES = {"precision": "Precision", "recall": "Recall", "f1": "F1", "accuracy": "Accuracy"}
WIDEST_BAR = 20
_PAPER = published().contextad


def figure4(study: Study) -> Figure:
    choices, weights, drawing = study.choices, study.fusion.sentence_weights, None
    if choices:
        with panels(1, len(choices), (max(3.4 * len(choices), 5), 3.1)) as (drawing, axes):
            for panel, choice in zip(axes, choices, strict=True):
                by_seed = _of_every_seed(study, choice)
                panel.set(title=spelled(choice.encoder), xlabel="Alpha", ylabel="F1, %")
                validation = np.mean([each.validation_f1 for each in by_seed], axis=0)
                panel.plot(weights, validation, label="Validation", **look(0))
                test = study.results.runs[choice.run].f1_by_weight
                band(panel, weights, test, 1, "Test")
                marks = [panel.axvline(x, c="k", lw=1, ls="--") for x in _alphas(study, choice)]
                marks[0].set_label("Chosen")
                panel.axvline(_PAPER.best_alpha, c="grey", lw=1, ls=":", label="Paper's (quoted)")
            legend_below(drawing, axes[0], 4)
    caption = (
        "Alpha weighs the sentence score: 0 is interpretation combination and 1 is sentence "
        "combination. It is chosen on validation alone. The two splits differ in size and senses, "
        "so compare the curves' shapes, not their heights. The curves are means over the seeds, "
        "with a 95% interval on test. Each seed has its own choice."
    )
    chosen = [
        f"{listed([f'{x:g}' for x in _alphas(study, choice)], 'or')} with {spelled(choice.encoder)}"
        for choice in choices
    ]
    finding = f"Validation chooses an alpha of {listed(chosen)}. The paper has {_PAPER.best_alpha}."
    return Figure("Figure 4. F1 against alpha", caption, "figure4", drawing, finding=finding)


def _of_every_seed(study: Study, choice: Choice) -> list[Choice]:
    return [x for x in study.fusion.choices if x.run == choice.run and not x.num]


def _alphas(study: Study, choice: Choice) -> list[float]:
    return sorted({each.sentence_weight for each in _of_every_seed(study, choice)})


def figure5(study: Study) -> Figure:
    sizes = [acronym.own for acronym in study.key.acronyms.values()]
    with panels(1, 1, (6.4, 2.8)) as (drawing, (panel,)):
        panel.bar_label(_histogram(panel, sizes, max(sizes)), fontsize=8)
        panel.set(xlabel="Senses", ylabel="Acronyms")
        panel.margins(y=0.1)
    caption = f"The original dictionary has {len(sizes):,} acronyms and {sum(sizes):,} senses."
    return Figure("Figure 5. Senses per acronym", caption, "figure5", drawing)


def figure6(study: Study) -> Figure:
    nums, drawing = study.key.nums, None
    sizes = [acronym.own for acronym in study.key.acronyms.values()]
    if nums:
        columns = min(len(nums), 4)
        rows = math.ceil(len(nums) / columns)
        size = 7.4, 2 * rows + 0.4
        with panels(rows, columns, size, len(nums), sharey=True) as (drawing, axes):
            for panel, num in zip(axes, nums, strict=True):
                bars = _histogram(panel, [max(size, num) for size in sizes], max(*sizes, *nums), 5)
                panel.bar_label(
                    bars, [str(bars.datavalues[0])] + [""] * (len(bars) - 1), fontsize=8
                )
                panel.set(title=f"Num = {num}")
                panel.margins(y=0.15)
            drawing.supxlabel("Senses", fontsize=9)
            drawing.supylabel("Acronyms", fontsize=9)
    sources = Counter(s for acronym in study.key.acronyms.values() for s in acronym.added_sources)
    shares = (f"{n:,} {name} ({n / sources.total():.0%})" for name, n in sources.most_common())
    caption = f"The senses added at the largest Num, by source: {', '.join(shares) or 'none'}."
    return Figure("Figure 6. The padded dictionaries", caption, "figure6", drawing)


OF_THE_DATA = (figure5, figure6)


def figure7(study: Study) -> Figure:
    nums, drawing, finding = study.key.nums, None, ""
    runs = {title: run for title, run in study.featured.items() if run.padded}
    for encoder in study.padded_encoders[:1]:
        runs = (own := study.three_methods(encoder)) | runs
        *towers, (_, fused) = own.items()
        finding = (
            f"With {spelled(encoder)}, ContextAD's F1 goes from {fused.padded[nums[0]].f1:.1f} at "
            f"Num = {nums[0]} to {fused.padded[nums[-1]].f1:.1f} at Num = {nums[-1]}. In the paper "
            f"it moves by under {_PAPER.largest_f1_range:g} points."
        )
        for title in (title for title, run in towers if run.padded == fused.padded):
            finding += f" Its line hides that of {title.lower()}, which has the same scores."
    if runs:
        with panels(2, 2, (7, 5.2)) as (drawing, axes):
            titles = lettered(list(METRIC_TITLES.values()))
            for panel, metric, title in zip(axes, METRIC_TITLES, titles, strict=True):
                for series, (name, run) in enumerate(runs.items()):
                    band(panel, nums, [run.padded_intervals[n][metric] for n in nums], series, name)
                panel.set(title=title, xlabel="Num", ylabel="%", xticks=nums)
            legend_below(drawing, axes[0], 3)
    caption = (
        "The first seed's models, trained on the original dictionary and tested on padded ones, "
        "with 95% intervals. Precision can rise with Num, because answering with an added sense "
        "costs no precision."
    )
    return Figure("Figure 7. Sensitivity to Num", caption, "figure7", drawing, finding=finding)


def figure8(study: Study) -> Figure:
    nums, drawing, finding = study.key.nums, None, ""
    encoders = study.store.retrained_encoders
    runs = {
        f"{x},\n{spelled(e)}": run for e in encoders for x, run in study.three_methods(e).items()
    }
    for title, run in study.featured.items():
        if run.retrained and run not in runs.values():
            runs[",\n".join([title, *(x for x in model_names(run.models) if x not in title)])] = run
    for encoder in encoders[:1]:
        run = study.three_methods(encoder)[METHOD_TITLES[FUSED]]
        gain = fmean(run.retrained[num].f1 - run.padded[num].f1 for num in nums)
        masked = fmean(each.f1 for each in run.masked.values()) - run.f1_by_seed[0]
        finding = (
            f"With {spelled(encoder)}, retraining changes ContextAD's F1 by {gain:+.1f} on "
            "average. With the added senses masked at test time, it changes it by "
            f"{masked:+.1f}. The paper finds no gain."
        )
    if rows := math.ceil(len(runs) / 3):
        with panels(rows, 3, (7.8, 2.7 * rows + 0.6), len(runs), sharey=True) as (drawing, axes):
            for panel, run, title in zip(axes, runs.values(), lettered([*runs]), strict=True):
                original = "original", run.padded, run.padded_intervals
                retrained = "retrained", run.retrained, run.retrained_intervals
                for series, (name, sweep, intervals) in enumerate([original, retrained]):
                    accuracy = [x.accuracy for x in sweep.values()]
                    band(panel, nums, [intervals[n]["f1"] for n in nums], series, f"F1, {name}")
                    panel.plot(
                        nums, accuracy, ":", label=f"Accuracy, {name}", mfc="w", **look(series)
                    )
                panel.set(xlabel="Num", xticks=nums)
                panel.set_title(title, fontsize=9)
            drawing.supylabel("%", fontsize=9)
            legend_below(drawing, axes[0], 4)
    caption = (
        "Both are tested on the dictionary padded to Num. The retrained models were also trained "
        "on it, and a fusion of them has its own weight. The bands are 95% intervals of F1."
    )
    title = "Figure 8. Original against retrained models"
    return Figure(title, caption, "figure8", drawing, finding=finding)


def _histogram(panel: Axes, sizes: Iterable[int], most: int, tick_step: int = 1) -> Any:
    counts = dict(sorted(Counter(min(size, WIDEST_BAR + 1) for size in sizes).items()))
    last = min(most, WIDEST_BAR + 1)
    ticks = [n for n in range(1, last + 1) if n % tick_step == 0]
    panel.set_xticks(ticks, [f">{WIDEST_BAR}" if n > WIDEST_BAR else str(n) for n in ticks])
    panel.set_xlim(0.3, last + 0.7)
    panel.grid(axis="x", visible=False)
    return panel.bar(list(counts), list(counts.values()), color=COLOURS[0])
