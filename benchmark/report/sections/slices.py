"""How the runs do on parts of the test set, and as the dictionary grows."""

import math

from benchmark.analysis.frame import select
from benchmark.analysis.slices import FREQUENT_FROM
from benchmark.data.padding import COMPOSED, GLOSSARY
from benchmark.report.drawing import legend_below, look, panels
from benchmark.report.frames import pivoted
from benchmark.report.model import Block, Figure, Table, count, number
from benchmark.report.names import readable
from benchmark.report.study import Study

_PANELS_IN_A_ROW = 4


def blocks(study: Study) -> list[Block]:
    note = (
        "A seen sentence also stands in the training split. A frequent sense has at least "
        f"{FREQUENT_FROM} training examples, and an unseen one has none."
    )
    if "Deduplicated" in study.results.slice_sizes:
        note += " Deduplicated rows are those that Primer's deduplication of SciAD kept."
    return [
        _slice_table(study, "Accuracy by slice", "accuracy", note),
        _slice_table(study, "F1 by slice", "f1"),
        _padding_table(study),
        _robustness(study),
    ]


def _slice_table(study: Study, title: str, metric: str, note: str = "") -> Table:
    whole = study.key.uses("test").total()
    sizes = {name: size for name, size in study.results.slice_sizes.items() if 0 < size < whole}
    rows = pivoted(select(study.frame, slice=None, metric=metric), "slice", list(sizes), ".1f")
    groups = {"": rows, "Size": [["test examples", *map(count, sizes.values())]]}
    return Table(
        title,
        ["Run", *sizes],
        groups,
        note,
        sortable=True,
        highest_wins=list(sizes),
        applies=bool(sizes),
    )


def _padding_table(study: Study) -> Table:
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
        "Num is the number of senses that every acronym's entry is padded to with wrong ones. "
        "With padding, each run has its first seed alone. The last two columns give the share of "
        "test examples answered with an added sense. An added sense is never right and has no "
        "training example, so a method that counts training examples rejects it easily.",
        sortable=True,
        highest_wins=scores,
    )


def _robustness(study: Study) -> Figure:
    nums, drawing = study.key.nums, None
    runs = {name: run for name, run in study.runs.items() if run.padded}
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
    caption = "Every run, trained on the original dictionary and tested on padded ones."
    return Figure("How the runs hold up as Num grows", caption, "robustness", drawing)
