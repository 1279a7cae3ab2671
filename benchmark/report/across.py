"""Methods by data sets: the front page's table, and that of `adbench table`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from benchmark.analysis.published import System, published
from benchmark.analysis.results import Measured, Results
from benchmark.data.answer_key import AnswerKey
from benchmark.report.model import NOTHING, Cell, MethodName, Number, Table, number
from benchmark.report.names import ADDED_HERE, FAMILIES, family_of
from benchmark.report.report_params import ReportSettings

METRICS = {
    "f1": "Official F1, %",
    "accuracy": "Accuracy, %",
    "f1_by_meaning": "F1 by meaning, %",
    "class_f1": "Per-class F1, %",
}
QUOTED = "Quoted systems"
RULE = "Where a method has several runs on a data set, the best on validation gives its figure."


class Finished(NamedTuple):
    """The part of a `Study` that a comparison across data sets needs."""

    profile: str
    settings: ReportSettings
    key: AnswerKey
    results: Results
    missing: Mapping[str, str]
    has_page: bool


class Column(NamedTuple):
    title: str
    study: Finished
    metric: str
    runs: Mapping[str, str]
    """The run that stands in each row."""
    marks: Mapping[str, str] = {}
    """What follows a row's figure."""

    def value(self, row: str) -> float | None:
        run = self.runs.get(row)
        return figure_of(self.study.results.runs[run], self.metric) if run else None

    def quoted(self) -> dict[str, System]:
        systems = published().systems_on(self.study.key.checksums)
        return {
            f"{system.name}{' (official baseline)' * system.is_baseline}": system
            for system in systems
            if getattr(system, self.metric, None)
        }


def column_of(study: Finished, metric: str) -> Column:
    return Column(study.settings.name, study, metric, study.results.run_of_each_method())


def figure_of(run: Measured, metric: str) -> float | None:
    if metric.endswith("_by_meaning"):
        return getattr(run.by_meaning, metric.removesuffix("_by_meaning"), None)
    return float(getattr(run.metrics, metric))


def method_table(title: str, columns: Sequence[Column], note: str = "") -> Table:
    """A table of methods by data sets, grouped by family, with the quoted systems last."""

    def cell(column: Column, row: str) -> Cell:
        value = column.value(row)
        return (
            NOTHING if value is None else Number(value, f"{value:.2f}{column.marks.get(row, '')}")
        )

    methods = {
        row: column.study.results.runs[run].method or row
        for column in columns
        for row, run in column.runs.items()
    }
    order = [method for family in FAMILIES.values() for method in family]
    groups: dict[str, list[Sequence[Cell]]] = {family: [] for family in (*FAMILIES, ADDED_HERE)}
    for row in sorted(methods, key=lambda row: ([*order, methods[row]].index(methods[row]), row)):
        groups[family_of(methods[row])].append([MethodName(row), *(cell(c, row) for c in columns)])
    systems = {name: system for column in columns for name, system in column.quoted().items()}
    groups[QUOTED] = [
        [name, *(number(getattr(c.quoted().get(name), c.metric, None)) for c in columns)]
        for name in systems
    ]
    sources = dict.fromkeys(s.source for column in columns for s in column.quoted().values())
    note += " A dash means that there is no figure."
    note += f" Quoted from: {'; '.join(sources)}." if sources else ""
    titles = [column.title for column in columns]
    filled = {heading: rows for heading, rows in groups.items() if rows}
    return Table(title, ["Method", *titles], filled, note.strip(), highest_wins=titles)
