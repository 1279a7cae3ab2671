"""The leaderboard, and any two of its runs side by side."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from statistics import fmean, stdev

from benchmark.analysis.contrast import describe, reversed_contrast
from benchmark.analysis.published import System
from benchmark.analysis.results import Measured
from benchmark.analysis.statistics import LEVEL, Interval
from benchmark.core.metrics import Metrics
from benchmark.report.model import (
    NOTHING,
    Block,
    Cell,
    Number,
    PairPicker,
    RunName,
    Table,
    count,
    number,
)
from benchmark.report.study import Study

Row = dict[str, Cell]
_BEATS = "Significantly better than No."
_METRICS = {
    "F1": "f1",
    "Accuracy": "accuracy",
    "Precision": "precision",
    "Recall": "recall",
    "Per-class F1": "class_f1",
}
_SCORES = ["F1", "F1, 95%", "Accuracy", "Accuracy, 95%", "Precision", "Recall", "Per-class F1"]


def leaderboard(study: Study) -> list[Block]:
    results, runs = study.results, study.runs
    seeds = max(len(run.f1_by_seed) for run in runs.values())
    spread = [f"Mean F1 of {seeds} seeds", "Standard deviation"] if seeds > 1 else []
    measured = [_measured(study, name, run, spread) for name, run in runs.items()]
    quoted = list(map(_quoted, study.quoted_systems))
    scale = [{"Run": name, **_scores(metrics)} for name, metrics in results.references.items()]

    def table(columns: Sequence[str], groups: dict[str, list[Row]]) -> Table:
        cells = {
            heading: [[row.get(column, NOTHING) for column in columns] for row in rows]
            for heading, rows in groups.items()
            if rows
        }
        return Table("All runs on the test split", columns, cells, _note(study), "leaderboard")

    stored = table(
        ["No.", "Run", *_SCORES, "Beats", *spread, "Seeds"],
        {"": measured, "For scale": scale, "Published (quoted)": quoted},
    )
    lesser = ["Accuracy, 95%", "Precision", "Recall", "Per-class F1"]
    if any(system.class_f1 for system in study.quoted_systems):
        lesser.remove("Per-class F1")
    more = ["Seeds"] * (seeds > 1) + ["Tries"] * bool(study.tries)
    shown = table(
        ["No.", "Run", *_SCORES, *more, _BEATS],
        {"": measured, "Published (quoted, and not tested)": quoted, "For scale": scale},
    )
    doubts = [
        [RunName(name), f"It {' and '.join(run.doubts)}."]
        for name, run in runs.items()
        if run.doubts
    ]
    return [
        replace(shown, sortable=True, highest_wins=list(_METRICS), csv=stored, lesser=lesser),
        Table(
            "Runs in doubt",
            ["Run", "Why"],
            {"": doubts},
            "These may not show what their methods can do.",
            prose=True,
        ),
    ]


def pairs(study: Study) -> list[Block]:
    sentences: dict[str, dict[str, list[str]]] = {run: {} for run in study.runs}
    for each in study.results.comparisons:
        first, second, found = each.better, each.worse, each.contrast
        if found and first in sentences and second in sentences:
            sentences[first][second] = describe(found, first, second)
            sentences[second][first] = describe(reversed_contrast(found), second, first)
    text = (
        f'The command "adbench compare RUN RUN --profile {study.profile}" compares any two runs, '
        "variants too. To read the examples on which they disagree, build errors.html beside this "
        f'page: "adbench repro --profile {study.profile} --reuse error_browser". It quotes the '
        "data, so it is not published."
    )
    return [PairPicker(text, sentences)] if len(sentences) > 1 else []


def _measured(study: Study, name: str, run: Measured, spread: Sequence[str]) -> Row:
    ranked = list(study.runs)
    beaten = _ranges([ranked.index(other) + 1 for other in study.results.beats(name)])
    row: Row = {
        "No.": count(ranked.index(name) + 1),
        "Run": RunName(name),
        **_scores(run.metrics),
        "F1, 95%": _interval(run.intervals["f1"]),
        "Accuracy, 95%": _interval(run.intervals["accuracy"]),
        "Seeds": seeds_of(run),
        "Tries": count(study.tries.get(name)),
        "Beats": beaten,
        _BEATS: beaten,
    }
    if len(run.f1_by_seed) > 1:
        row |= zip(spread, map(number, (fmean(run.f1_by_seed), stdev(run.f1_by_seed))), strict=True)
    return row


def seeds_of(run: Measured) -> Cell:
    """The run's number of seeds. A fusion whose parts differ in it shows both numbers."""
    if len(set(run.part_seeds)) > 1:
        return Number(min(run.part_seeds), " and ".join(map(str, run.part_seeds)))
    return count(len(run.f1_by_seed))


def _quoted(system: System) -> Row:
    given = {title: number(getattr(system, name, None)) for title, name in _METRICS.items()}
    return {"Run": f"{system.name} (quoted)", **given}


def _scores(metrics: Metrics) -> Row:
    return {title: number(getattr(metrics, name)) for title, name in _METRICS.items()}


def _note(study: Study) -> str:
    results, sources = study.results, dict.fromkeys(s.source for s in study.quoted_systems)
    seeds = "A run with several seeds shows their mean. " + (
        f"A comparison allows each network a spread between seeds of at least {spread:g} points."
        if (spread := results.seed_spread)
        else "With one seed, the noise of training is left out."
    )
    tries = " Tries are the settings that a search scored on validation." * bool(study.tries)
    return (
        "Intervals are from the jackknife over sentences. Significance is by a paired "
        f"test of F1, at {LEVEL}, with Holm's correction for "
        f"{len(results.comparisons)} pairs of runs. {seeds}{tries}"
    ) + (f" Quoted from: {'; '.join(sources)}." if sources else "")


def _interval(interval: Interval) -> Cell:
    return Number(interval.low, f"{interval.low:.1f} to {interval.high:.1f}")


def _ranges(places: Sequence[int]) -> str:
    """Numbers in short, as in `2, 4 to 9`."""
    streaks = groupby(enumerate(sorted(places)), lambda pair: pair[1] - pair[0])
    spans = [[place for _, place in streak] for _, streak in streaks]
    texts = [f"{s[0]} to {s[-1]}" if len(s) > 2 else ", ".join(map(str, s)) for s in spans]
    return ", ".join(texts) or "none"
