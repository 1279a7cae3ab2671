"""Stored results, for `adbench table` and from Python. Call these inside a workspace."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from adbench.profiles import ALL, in_workspace, profile_named, real_profiles
from benchmark.analysis.judge import Judge
from benchmark.analysis.results import Contrast, Measured, Results
from benchmark.analysis.statistics import LEVEL, Interval, holm
from benchmark.core.errors import BenchmarkError, did_you_mean, warn_once
from benchmark.core.metrics import Metrics
from benchmark.report.across import (
    METRICS,
    QUOTED,
    RULE,
    Column,
    column_of,
    describe_data,
    method_table,
)
from benchmark.report.cells import NOTHING, number
from benchmark.report.model import Table
from benchmark.report.renderers import latex, markdown, spreadsheet
from stages.opening import Opened
from stages.parameters.entries import DEFAULT, profile_files

if TYPE_CHECKING:
    import pandas as pd

_PLAIN = {"split": "test", "slice": "All", "num": 0, "retrained": False}
_COLUMNS = ["profile", "run", "method", *_PLAIN, "metric", "value", "low", "high", "seeds"]
BETTER, WORSE = "\N{UPWARDS ARROW}", "\N{DOWNWARDS ARROW}"
_REMEDY = "`adbench repro --profile all --reuse` makes what is missing."


def results(profile: str = DEFAULT) -> "pd.DataFrame":
    """A profile's measured numbers, one in each row.

    The columns are `profile`, `run`, `method`; `split` (test or validation), `slice` (All, or a
    part of the test set), `num` (0 without padding), `retrained`; `metric`, its `value`, the `low`
    and `high` of its 95% interval where one is computed, and the number of `seeds`.

        table = adbench.results("laptop")
        table.query("split == 'validation' and num == 0 and metric == 'f1'").nlargest(3, "value")
    """
    with in_workspace():
        (opened := Opened(profile_named(profile))).warn_of_gaps()
        return results_frame(opened.profile.name, opened.results)


def results_frame(profile: str, results: Results) -> "pd.DataFrame":
    import pandas as pd

    runs = results.runs.items()
    rows = [{"run": n, "method": run.method or n, **x} for n, run in runs for x in _rows(run)]
    frame = pd.DataFrame(rows, columns=_COLUMNS).assign(profile=profile)
    return frame.astype({"low": float, "high": float})


def compare(first: str, second: str, profile: str = DEFAULT) -> Contrast:
    """How two runs differ on the test split. `p` is for this pair alone, and `corrected_p` the
    leaderboard's.

    found = adbench.compare("bm25", "contextad-minilm", profile="laptop")
    print(found.f1.value, found.f1.low, found.f1.high, found.p, found.only_first, found.slices)
    """
    with in_workspace():
        (opened := Opened(profile_named(profile))).require([first, second])
        found, pairs = opened.judge.contrast(first, second), opened.results.comparisons
    corrected = (pair.p_value for pair in pairs if {pair.better, pair.worse} == {first, second})
    return found.model_copy(update={"corrected_p": next(corrected, None)})


def table(
    against: str | None = None,
    runs: Sequence[str] = (),
    metric: str = "f1",
    profiles: Sequence[str] = (),
) -> "pd.DataFrame":
    """Methods by data sets, as `adbench table --format csv` has them. `attrs` holds the caption.

    adbench.table(against="bm25").loc["contextad", ["SciAD", "SciAD: significantly"]]
    """
    import pandas as pd

    with in_workspace():
        found = comparison(against, runs, metric, profiles)
    columns, rows = (found.csv or found).columns, (found.csv or found).rows
    cells = [[getattr(x, "value", None if x == NOTHING else str(x)) for x in row] for row in rows]
    frame = pd.DataFrame(cells, columns=columns).set_index("Method")
    frame.attrs["caption"] = f"{found.title}. {found.note}"
    return frame


def _rows(run: Measured) -> Iterator[dict[str, Any]]:
    def of(
        metrics: Metrics | None,
        intervals: Mapping[str, Interval] | None = None,
        suffix: str = "",
        **where: Any,
    ) -> Iterator[dict[str, Any]]:
        seeds = 1 if "num" in where else len(run.f1_by_seed)
        for name, value in asdict(metrics).items() if metrics else ():
            ends = intervals[name]._asdict() if intervals else {}
            yield _PLAIN | where | ends | {"metric": name + suffix, "value": value, "seeds": seeds}

    yield from of(run.metrics, run.intervals)
    yield from of(run.validation, split="validation")
    yield from of(run.by_meaning, suffix="_by_meaning")
    yield from of(run.validation_by_meaning, suffix="_by_meaning", split="validation")
    for name, metrics in run.slices.items():
        yield from of(metrics, slice=name)
    for num, metrics in run.padded.items():
        yield from of(metrics, run.padded_intervals.get(num), num=num)
    for num, metrics in run.padded_validation.items():
        yield from of(metrics, num=num, split="validation")
    for num, metrics in run.retrained.items():
        yield from of(metrics, run.retrained_intervals.get(num), num=num, retrained=True)


def comparison(
    against: str | None, runs: Sequence[str], metric: str, profiles: Sequence[str]
) -> Table:
    """The table for the current workspace. A name is a method's, or failing that a run's."""
    if metric not in METRICS or (against and metric != "f1"):
        expected = "f1, which the test compares" if against else ", ".join(METRICS)
        raise BenchmarkError(f"Expected the metric {expected}; got {metric!r}.")
    columns, judges, known = [], [], set[str]()
    for name in real_profiles(Path()) if set(profiles) <= {ALL} else profiles:
        try:
            column = column_of((opened := Opened(profile_named(name))).study, metric)
        except BenchmarkError as error:
            if name not in profile_files(Path()):
                raise
            print(f"Left out {name}: {error}", file=sys.stderr)
            continue
        opened.warn_of_gaps()
        if (results := column.study.results).suspects:
            warn_once(results.describe_suspects())
        named = {run: run for run in results.runs} | dict(column.runs)
        known |= named.keys()
        rows = {row: named[row] for row in runs if row in named} if runs else dict(column.runs)
        if against in named:
            rows[against] = named[against]
            rows = {
                row: run for row, run in rows.items() if row == against or run != named[against]
            }
        columns.append(column._replace(runs=rows))
        judges.append(opened.judge if against in named else None)
    for name in filter(None, [against, *runs]):
        if name not in known:
            raise BenchmarkError(
                f"No data set has current scores of {name!r}."
                + (did_you_mean(name, known) or " For the demo, add --profile demo. " + _REMEDY)
            )
    if not columns:
        raise BenchmarkError(f"No data set has scores. {_REMEDY}")
    note = f"{describe_data([column.study for column in columns])} {RULE}"
    shown = [(column.study, run) for column in columns for run in column.runs.values()]
    seeds = max((len(study.results.runs[run].f1_by_seed) for study, run in shown), default=1)
    note += f" It is the mean of up to {seeds} seeds." if seeds > 1 else " Each run has one seed."
    note += " Not all were tuned alike." * (len({x.tries.get(run) for x, run in shown}) > 1)
    if against:
        columns, tests = _marked(columns, judges, against)
        note += (
            f" {BETTER} and {WORSE} mark an F1 significantly above or below that of {against}, by "
            f"a paired test, at {LEVEL}, with Holm's correction for "
            f"this table's {tests} comparisons."
        )
    table = method_table(METRICS[metric], columns, note)
    return replace(table, csv=_flat(table, columns, bool(against)))


def _marked(
    columns: Sequence[Column], judges: Sequence[Judge | None], against: str
) -> tuple[list[Column], int]:
    """The columns with their marks, and the number of comparisons behind them."""
    tests = {
        (place, row): judge.difference(run, column.runs[against]).p
        for place, (column, judge) in enumerate(zip(columns, judges, strict=True))
        for row, run in column.runs.items()
        if judge and row != against
    }
    marks: list[dict[str, str]] = [{} for _ in columns]
    for (place, row), p in zip(tests, holm(list(tests.values())), strict=True):
        if p < LEVEL:
            own, other = (columns[place].value(name) or 0 for name in (row, against))
            marks[place][row] = BETTER if own > other else WORSE
    return [c._replace(marks=own) for c, own in zip(columns, marks, strict=True)], len(tests)


def rendered(table: Table, form: str) -> str:
    if form == "csv":
        return spreadsheet.render_table(table.csv or table)
    if form == "markdown":
        return markdown.render_table(table)
    caption = f"{table.title}. {table.note}".removesuffix(".")
    return latex.render_table(replace(table, title=caption, note="", file="comparison"))


def _flat(table: Table, columns: Sequence[Column], is_marked: bool) -> Table:
    """The table with columns of their own for the marks, the group and what the caption says."""
    titles, rows = table.columns[1:], []
    words = {BETTER: "better", WORSE: "worse"}
    for group, members in table.groups.items():
        for name, *cells in members:
            row, is_quoted = str(name), group == QUOTED
            rows.append(
                [row + " (quoted)" * is_quoted, *(number(getattr(x, "value", None)) for x in cells)]
                + [words.get(c.marks.get(row, ""), NOTHING) for c in columns if is_marked]
                + [group, *(" and ".join(c.models(row)) or NOTHING for c in columns)]
                + [describe_data([column.study]) for column in columns]
            )
    headings = ["Method", *titles, *(f"{x}: significantly" for x in titles if is_marked), "Group"]
    headings += [f"{title}: {what}" for what in ("encoder", "data") for title in titles]
    return Table(table.title, headings, {"": rows})
