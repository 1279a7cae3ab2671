"""Methods by data sets: the front page's table, and that of `adbench table`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from benchmark.analysis.doubts import WEAK
from benchmark.analysis.published import System
from benchmark.analysis.results import Measured
from benchmark.report.cells import NOTHING, Cell, MethodName, Number, number
from benchmark.report.model import Table
from benchmark.report.names import ADDED_HERE, FAMILIES, MARKS, family_of, listed, model_names
from benchmark.report.study import Study

METRICS = {
    "f1": "Official F1, %",
    "accuracy": "Accuracy, %",
    "f1_by_meaning": "F1 by meaning, %",
    "class_f1": "Per-class F1, %",
}
QUOTED, IN_DOUBT, BORROWED = "Quoted systems", "\N{DAGGER}", "\N{DOUBLE DAGGER}"
RULE = "A method's figure is that of its best run on validation."


class Column(NamedTuple):
    title: str
    study: Study
    metric: str
    runs: Mapping[str, str]
    """The run that stands in each row."""
    marks: Mapping[str, str] = {}
    """What follows a row's figure."""

    def measured(self, row: str) -> Measured | None:
        return self.study.results.runs.get(self.runs.get(row, ""))

    def value(self, row: str) -> float | None:
        part = "by_meaning" if self.metric.endswith("_by_meaning") else "metrics"
        metrics = getattr(self.measured(row), part, None)
        return getattr(metrics, self.metric.removesuffix("_by_meaning"), None)

    def models(self, row: str) -> list[str]:
        return model_names(getattr(self.measured(row), "models", []))

    def quoted(self) -> dict[str, System]:
        return {
            f"{system.name}{' (official baseline)' * system.is_baseline}": system
            for system in self.study.quoted_systems
            if getattr(system, self.metric, None)
        }


def column_of(study: Study, metric: str) -> Column:
    return Column(study.settings.name, study, metric, study.results.run_of_each_method())


def method_table(title: str, columns: Sequence[Column], note: str = "") -> Table:
    """A table of methods by data sets, grouped by family, with the quoted systems last."""
    methods = {
        row: c.study.results.runs[x].method or row for c in columns for row, x in c.runs.items()
    }
    order = [method for family in FAMILIES.values() for method in family]
    rows = sorted(methods, key=lambda row: ([*order, methods[row]].index(methods[row]), row))
    models = dict.fromkeys(name for row in rows for c in columns for name in c.models(row))
    letters = {name: MARKS[place % len(MARKS)] for place, name in enumerate(models)}

    def cell(column: Column, row: str) -> Cell:
        if (value := column.value(row)) is None or not (run := column.measured(row)):
            return NOTHING
        marks = "".join(sorted(map(letters.__getitem__, column.models(row)), key=MARKS.index))
        marks += IN_DOUBT * bool(set(run.doubts) - {WEAK}) + BORROWED * bool(run.borrowed)
        return Number(value, f"{value:.2f}{column.marks.get(row, '')}", marks)

    groups: dict[str, list[Sequence[Cell]]] = {family: [] for family in (*FAMILIES, ADDED_HERE)}
    for row in rows:
        groups[family_of(methods[row])].append([MethodName(row), *(cell(c, row) for c in columns)])
    used = "".join(str(x) for members in groups.values() for row in members for x in row[1:])
    groups[QUOTED] = [
        [name, *(number(getattr(c.quoted().get(name), c.metric, None)) for c in columns)]
        for name in dict.fromkeys(name for column in columns for name in column.quoted())
    ]
    keys = {letter: name for name, letter in letters.items()}
    keys[IN_DOUBT] = "undertrained, or with a narrow window"
    keys[BORROWED] = "trained with another data set"
    legend = "; ".join(f"{mark}{text}" for mark, text in keys.items() if mark in used)
    sources = "; ".join(dict.fromkeys(s.source for c in columns for s in c.quoted().values()))
    parts = [note, legend and f"{legend}.", sources and f"Quoted from: {sources}."]
    titles = [column.title for column in columns]
    filled = {heading: rows for heading, rows in groups.items() if rows}
    text = " ".join(filter(None, parts))
    return Table(title, ["Method", *titles], filled, text, highest_wins=titles)


def describe_data(studies: Sequence[Study]) -> str:
    """For a caption: each data set's split, and each caveat once."""
    by_caveat = defaultdict(list)
    for study in studies:
        by_caveat[study.settings.caveat].append(study)
    texts = []
    for caveat, own in by_caveat.items():
        splits = defaultdict(list)
        for study in own:
            splits[study.settings.data].append(f"{study.settings.name} ({study.sizes})")
        texts += [f"{listed(names)}: {data}." for data, names in splits.items()] + [caveat]
    return " ".join(filter(None, ["Sizes are training / test examples.", *texts]))
