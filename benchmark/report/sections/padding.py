"""How every run does as the dictionary grows."""

from collections.abc import Mapping

from benchmark.analysis.answers import BY_TRAINING_COUNT
from benchmark.analysis.run_names import FUSED
from benchmark.core.metrics import Metrics
from benchmark.data.padding import COMPOSED, GLOSSARY
from benchmark.report.drawing import legend_below, look, panels
from benchmark.report.model import Block, Cell, Figure, RunName, Table, number
from benchmark.report.names import readable
from benchmark.report.study import Study

MOST_LINES = 9


def blocks(study: Study) -> list[Block]:
    return [_table(study), _falls(study), _robustness(study)]


def _table(study: Study) -> Table:
    num = max(study.key.nums, default=0)
    rows = [
        [RunName(name)]
        + [number(x) for each in (run.metrics, run.padded[num]) for x in (each.f1, each.accuracy)]
        + [number(run.added_wins.get(source, 0)) for source in (GLOSSARY, COMPOSED)]
        for name, run in study.runs.items()
        if run.padded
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


def _falls(study: Study) -> Table:
    """Where the paper's methods lose F1 over Num, with every size of the training set."""

    def fall(sweep: Mapping[int, Metrics | None]) -> Cell:
        first, last = (sweep[pick(sweep)] for pick in (min, max))
        return number(first.f1 - last.f1 if first and last else None, ".1f")

    rows = [
        [RunName(name), fall(run.padded)]
        + [
            fall({n: x.get(part) for n, x in run.padded_slices.items()})
            for part in BY_TRAINING_COUNT
        ]
        for name, run in sorted(study.results.runs.items())
        if run.method == FUSED and len(run.padded) > 1
    ]
    note = "F1 at the least Num less F1 at the greatest. Each slice is a test set of its own."
    return Table("ContextAD's fall over Num", ["Run", "All", *BY_TRAINING_COUNT], {"": rows}, note)


def _robustness(study: Study) -> Figure:
    nums, drawing, runs = study.key.nums, None, study.results.runs
    chosen = [name for name in study.results.run_of_each_method().values() if runs[name].padded]
    if chosen:
        with panels(1, 2, (7.6, 4.6), sharey=True) as (drawing, axes):
            for panel, title in zip(axes, ("F1", "Accuracy"), strict=True):
                for series, name in enumerate(chosen[:MOST_LINES]):
                    values = [getattr(runs[name].padded[num], title.lower()) for num in nums]
                    panel.plot(nums, values, label=readable(name), **look(series))
                panel.set(title=f"{title}, %", xlabel="Num", xticks=nums)
            legend_below(drawing, axes[0], 2)
    caption = "The best methods on validation, trained on the original dictionary."
    return Figure("How the runs hold up as Num grows", caption, "robustness", drawing)
