"""How every run does as the dictionary grows."""

import math

from benchmark.analysis.frame import select
from benchmark.data.padding import COMPOSED, GLOSSARY
from benchmark.report.drawing import legend_below, look, panels
from benchmark.report.frames import pivoted
from benchmark.report.model import Block, Figure, Table, number
from benchmark.report.names import readable
from benchmark.report.study import Study

MOST_PANELS = 24
_PANELS_IN_A_ROW = 4


def blocks(study: Study) -> list[Block]:
    return [_table(study), _robustness(study)]


def _table(study: Study) -> Table:
    num = max(study.key.nums, default=0)
    ends = [(n, metric) for n in dict.fromkeys([0, num]) for metric in ("f1", "accuracy")]
    rows = [
        row + [number(run.added_wins.get(source, 0)) for source in (GLOSSARY, COMPOSED)]
        for row in pivoted(select(study.frame, num=None), ["num", "metric"], ends)
        if (run := study.runs[str(row[0])]).padded
    ]
    scores = ["F1", "Accuracy", f"F1, Num = {num}", f"Accuracy, Num = {num}"]
    return Table(
        "Every run with the largest dictionary",
        ["Run", *scores, "Glossary sense wins, %", "Composed sense wins, %"],
        {"": rows},
        "Wrong senses are added to each acronym until it has at least Num. "
        "With padding, each run has its first seed alone. The last two columns give the share of "
        "test examples answered with an added sense. An added sense is never right and has no "
        "training example, so a method that counts training examples rejects it easily.",
        sortable=True,
        highest_wins=scores,
    )


def _robustness(study: Study) -> Figure:
    nums, drawing = study.key.nums, None
    padded = [name for name, run in study.runs.items() if run.padded]
    runs = {name: study.runs[name] for name in padded[:MOST_PANELS]}
    if runs:
        columns = min(len(runs), _PANELS_IN_A_ROW)
        rows = math.ceil(len(runs) / columns)
        with panels(rows, columns, (7.6, 1.5 * rows + 1), sharey=True) as (drawing, axes):
            for panel, (name, run) in zip(axes, runs.items(), strict=False):
                for series, title in enumerate(("F1", "Accuracy")):
                    values = [getattr(run.padded[num], title.lower()) for num in nums]
                    panel.plot(nums, values, label=title, ms=3, **look(series))
                panel.set_title(readable(name).replace(" (", "\n("), fontsize=8)
                panel.set_xticks(nums[:: math.ceil(len(nums) / 8)])
            for panel in axes[len(runs) :]:
                panel.set_axis_off()
            for panel in axes[max(len(runs) - columns, 0) : len(runs)]:
                panel.set_xlabel("Num")
            drawing.supylabel("%", fontsize=9)
            legend_below(drawing, axes[0], 2)
    which = f"The first {MOST_PANELS} runs" if len(padded) > MOST_PANELS else "Every run"
    caption = f"{which}, trained on the original dictionary and tested on padded ones."
    return Figure("How the runs hold up as Num grows", caption, "robustness", drawing)
