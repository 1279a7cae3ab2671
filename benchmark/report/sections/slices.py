"""How the runs do on parts of the test set, by meaning, and as the dictionary grows."""

from collections.abc import Mapping

from benchmark.analysis import answers
from benchmark.analysis.run_names import FUSED
from benchmark.core.metrics import Metrics
from benchmark.data.padding import COMPOSED, GLOSSARY
from benchmark.report.cells import Cell, RunName, count, number
from benchmark.report.drawing import legend_below, look, panels
from benchmark.report.model import Block, Figure, Table
from benchmark.report.names import readable
from benchmark.report.study import Study

MOST_LINES = 9


def blocks(study: Study) -> list[Block]:
    parts = [_by_slice(study, "Accuracy"), _by_slice(study, "F1"), _by_meaning(study)]
    return [*parts, _largest_dictionary(study), _falls(study), _robustness(study)]


def _by_slice(study: Study, title: str) -> Table:
    sizes, whole = study.results.slice_sizes, study.key.uses("test").total()
    sizes, least = {name: n for name, n in sizes.items() if 0 < n < whole}, answers.FREQUENT_FROM
    definitions = {
        answers.FREQUENT_SENSE: f"A frequent sense has at least {least} training examples.",
        answers.RARE_SENSE: f"A rare sense has 1 to {least - 1} training examples.",
        answers.UNSEEN_SENSE: "An unseen sense has no training example.",
        answers.SEEN_SENTENCE: "A seen sentence also stands in the training split.",
        answers.DEDUPLICATED: f"Deduplicated rows are those that {study.deduplication} kept.",
    }
    rows = [
        [RunName(name), *(number(getattr(run.slices[x], title.lower()), ".1f") for x in sizes)]
        for name, run in study.runs.items()
    ]
    return Table(
        f"{title} by slice",
        ["Run", *sizes],
        {"": rows, "Size": [["test examples", *map(count, sizes.values())]]} if sizes else {},
        " ".join(definitions[name] for name in sizes if name in definitions),
        sortable=True,
        highest_wins=list(sizes),
        is_folded=title == "F1",
    )


def _by_meaning(study: Study) -> Table:
    def row(name: str, official: Metrics, merged: Metrics | None) -> list[Cell]:
        both = (getattr(each, x, None) for x in ("f1", "accuracy") for each in (official, merged))
        return [name, *map(number, both)]

    results, titles = study.results, ["F1", "F1 by meaning", "Accuracy", "Accuracy by meaning"]
    merged = results.references_by_meaning
    groups = {
        "": [row(RunName(name), run.metrics, run.by_meaning) for name, run in study.runs.items()],
        "For scale": [row(name, x, merged.get(name)) for name, x in results.references.items()],
    }
    return Table(
        "Scores by meaning",
        ["Run", *titles],
        groups if results.twin_share else {},
        "The oracle by meaning draws lots among the gold sense and its twins. The rule goes by "
        "spelling, so where twins differ in meaning, these scores forgive real errors.",
        sortable=True,
        highest_wins=titles,
        finding="Two senses are twins if, without case, accents, spaces and punctuation, one holds "
        "the other or they are over 80% alike. By meaning, a twin of the gold sense is right.",
    )


def _largest_dictionary(study: Study) -> Table:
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

    parts = answers.BY_TRAINING_COUNT
    rows = [
        [RunName(name), fall(run.padded)]
        + [fall({n: x.get(part) for n, x in run.padded_slices.items()}) for part in parts]
        for name, run in sorted(study.results.runs.items())
        if run.method == FUSED and len(run.padded) > 1
    ]
    note = "F1 at the least Num less F1 at the greatest. Each slice is a test set of its own."
    return Table("ContextAD's fall over Num", ["Run", "All", *parts], {"": rows}, note)


def _robustness(study: Study) -> Figure:
    nums, drawing, runs = study.key.nums, None, study.results.runs
    if chosen := list(study.results.run_of_each_method(padded=True).values()):
        with panels(1, 2, (7.6, 4.6), sharey=True) as (drawing, axes):
            for panel, title in zip(axes, ("F1", "Accuracy"), strict=True):
                for series, name in enumerate(chosen[:MOST_LINES]):
                    values = [getattr(runs[name].padded[num], title.lower()) for num in nums]
                    panel.plot(nums, values, label=readable(name), **look(series))
                panel.set(title=f"{title}, %", xlabel="Num", xticks=nums)
            legend_below(drawing, axes[0], 2)
    caption = "The best methods on validation, trained on the original dictionary."
    return Figure("How the runs hold up as Num grows", caption, "robustness", drawing)
