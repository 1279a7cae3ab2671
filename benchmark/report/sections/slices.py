"""How the runs do on parts of the test set, and as the dictionary grows."""

from benchmark.analysis.results import Measured
from benchmark.analysis.slices import FREQUENT_FROM
from benchmark.data.padding import COMPOSED, GLOSSARY
from benchmark.report.drawing import legend_below, look, panels
from benchmark.report.model import NOTHING, Block, Cell, Figure, Table, count, number
from benchmark.report.study import Study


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
    sizes = study.results.slice_sizes

    def cell(run: Measured, part: str) -> Cell:
        return number(getattr(run.slices[part], metric), ".1f") if sizes[part] else NOTHING

    rows = [
        [name, *(cell(run, part) for part in sizes)] for name, run in study.results.runs.items()
    ]
    groups = {"": rows, "Size": [["test examples", *map(count, sizes.values())]]}
    return Table(title, ["Run", *sizes], groups, note, sortable=True)


def _padding_table(study: Study) -> Table:
    num = max(study.key.nums, default=0)
    rows = [
        [name]
        + [number(value) for m in (run.metrics, run.padded[num]) for value in (m.f1, m.accuracy)]
        + [number(run.added_wins.get(source, 0)) for source in (GLOSSARY, COMPOSED)]
        for name, run in study.results.runs.items()
        if run.padded
    ]
    return Table(
        "Every run with the largest dictionary",
        ["Run", "F1", "Accuracy", f"F1, Num = {num}", f"Accuracy, Num = {num}"]
        + ["Glossary sense wins, %", "Composed sense wins, %"],
        {"": rows},
        "The last two columns give the share of test examples answered with an added sense. An "
        "added sense is never right and has no training example, so a method that counts training "
        "examples rejects it easily.",
        sortable=True,
    )


def _robustness(study: Study) -> Figure:
    nums, drawing = study.key.nums, None
    runs = {name: run for name, run in study.results.runs.items() if run.padded}
    if runs:
        with panels(1, 2, (7.6, 4 + 0.06 * len(runs))) as (drawing, axes):
            for panel, metric, title in zip(
                axes, ("f1", "accuracy"), ("F1", "Accuracy"), strict=True
            ):
                for series, (name, run) in enumerate(runs.items()):
                    values = [getattr(m, metric) for m in (run.metrics, *run.padded.values())]
                    dashes = ("-", "--", ":")[series // 7 % 3]
                    panel.plot(
                        ["none", *map(str, nums)], values, dashes, label=name, **look(series)
                    )
                panel.set(xlabel="Num", ylabel=f"{title}, %")
            legend_below(drawing, axes[0], 3)
    caption = "Every run, trained on the original dictionary and tested on padded ones."
    return Figure("How the runs hold up as Num grows", caption, "robustness", drawing)
