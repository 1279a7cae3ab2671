"""The leaderboard, any two of its runs side by side, and each variant beside its parent."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from statistics import fmean, stdev

from benchmark.analysis.published import System
from benchmark.analysis.statistics import LEVEL, Interval
from benchmark.core.metrics import Metrics
from benchmark.core.recipe import by_setting
from benchmark.report.cells import (
    NOTHING,
    Cell,
    Number,
    RunName,
    count,
    number,
    seed_count,
    with_interval,
)
from benchmark.report.findings import remarks_on
from benchmark.report.model import Block, PairPicker, Table
from benchmark.report.study import Study

Row = dict[str, Cell]
_BEATS = "Significantly better than No."
_BEST = "It is the best on validation. "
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
    measured = [_measured(study, name, spread) for name in runs]
    quoted = list(map(_quoted, study.quoted_systems))
    scale = [{"Run": name, **_scores(metrics)} for name, metrics in results.references.items()]

    def table(columns: Sequence[str], groups: dict[str, list[Row]]) -> Table:
        cells = {
            heading: [[row.get(column, NOTHING) for column in columns] for row in rows]
            for heading, rows in groups.items()
            if rows
        }
        note = _note(study, has_tries="Tries" in columns)
        return Table("All runs on the test split", columns, cells, note, "leaderboard")

    stored = table(
        ["No.", "Run", *_SCORES, "Beats", *spread, "Seeds", "Remark"],
        {"": measured, "For scale": scale, "Published (quoted)": quoted},
    )
    lesser = ["Accuracy, 95%", "Precision", "Recall", "Per-class F1"]
    if any(system.class_f1 for system in study.quoted_systems):
        lesser.remove("Per-class F1")
    more = ["Seeds"] * (seeds > 1) + ["Tries"] * any(map(study.tries.get, runs))
    shown = table(
        ["No.", "Run", *_SCORES, *more, _BEATS, *["Remark"] * any(x["Remark"] for x in measured)],
        {"": measured, "Published (quoted, and not tested)": quoted, "For scale": scale},
    )
    return [replace(shown, sortable=True, highest_wins=list(_METRICS), csv=stored, lesser=lesser)]


def pairs(study: Study) -> list[Block]:
    sentences: dict[str, dict[str, list[str]]] = {run: {} for run in study.runs}
    for each in study.results.comparisons:
        first, second, found = each.better, each.worse, each.contrast
        if found and first in sentences and second in sentences:
            sentences[first][second] = found.describe(first, second)
            sentences[second][first] = found.reversed().describe(second, first)
    text = (
        f'"adbench compare RUN RUN --profile {study.profile}" compares any two runs, variants too. '
        f'"adbench repro --profile {study.profile} --reuse" builds the error browser, which shows '
        "the examples on which they disagree. It quotes the data, so it is not published."
    )
    return [PairPicker(text, sentences)] if len(sentences) > 1 else []


def _measured(study: Study, name: str, spread: Sequence[str]) -> Row:
    run, ranked = study.runs[name], list(study.runs)
    is_best = name == study.best_run and bool(run.validation)
    beaten = _ranges([ranked.index(other) + 1 for other in study.results.beats(name)])
    row: Row = {
        "No.": count(ranked.index(name) + 1),
        "Run": RunName(name),
        **_scores(run.metrics),
        "F1, 95%": _interval(run.intervals["f1"]),
        "Accuracy, 95%": _interval(run.intervals["accuracy"]),
        "Seeds": seed_count(run),
        "Tries": count(study.tries.get(name)),
        "Beats": beaten,
        _BEATS: Number(len(study.results.beats(name)), beaten),
        "Remark": f"{_BEST * is_best}{remarks_on(run)}".strip(),
    }
    if len(run.f1_by_seed) > 1:
        row |= zip(spread, map(number, (fmean(run.f1_by_seed), stdev(run.f1_by_seed))), strict=True)
    return row


def _quoted(system: System) -> Row:
    given = {title: number(getattr(system, name, None)) for title, name in _METRICS.items()}
    return {"Run": f"{system.name} (quoted)", **given}


def _scores(metrics: Metrics) -> Row:
    return {title: number(getattr(metrics, name)) for title, name in _METRICS.items()}


def _note(study: Study, *, has_tries: bool) -> str:
    results, sources = study.results, dict.fromkeys(s.source for s in study.quoted_systems)
    seeds = "A run with several seeds shows their mean. " + (
        f"A comparison allows each network a spread between seeds of at least {spread:g} points."
        if (spread := results.seed_spread)
        else "With one seed, the noise of training is left out."
    )
    unit = "document" if study.split.keep_together == "document" else "sentence"
    tries = " Tries are the settings that a search scored on validation." * has_tries
    return (
        f"Intervals are from the jackknife over {unit}s. Significance is by a paired "
        f"test of F1, at {LEVEL}, with Holm's correction for "
        f"{len(results.comparisons)} pairs of runs. {seeds}{tries} An oracle knows the answer; "
        "by meaning, it draws lots among the spellings of that."
    ) + (f" Quoted from: {'; '.join(sources)}." if sources else "")


def _interval(interval: Interval) -> Cell:
    return Number(interval.low, f"{interval.low:.1f} to {interval.high:.1f}")


def _ranges(places: Sequence[int]) -> str:
    """Numbers in short, as in `2, 4 to 9`."""
    streaks = groupby(enumerate(sorted(places)), lambda pair: pair[1] - pair[0])
    spans = [[place for _, place in streak] for _, streak in streaks]
    texts = [f"{s[0]} to {s[-1]}" if len(s) > 2 else ", ".join(map(str, s)) for s in spans]
    return ", ".join(texts) or "none"


def variants(study: Study) -> list[Block]:
    results, groups = study.results, dict[str, list[list[Cell]]]()
    for name, parent in study.store.variants.items():
        first = [_variant(study, parent)] if parent in results.runs else []
        groups.setdefault(parent, first).append(_variant(study, name, parent))
    return [
        Table(
            "Variants and their parents",
            ["Run", "F1", "Less its parent's", "p", "Validation F1", "Seeds", "What differs"],
            {f"Variants of {parent}": rows for parent, rows in groups.items()},
            "A variant is a what-if: an ablation, or another reading of a method. It takes no part "
            "in the leaderboard's ranks and tests. The intervals are at 95%, and neither they nor "
            "p are corrected for their number.",
            prose=True,
        )
    ]


def _variant(study: Study, name: str, parent: str = "") -> list[Cell]:
    run, found = study.results.runs[name], study.results.against_parents.get(name)
    gap: list[Cell] = [NOTHING, NOTHING]
    if found and parent:
        gap = [with_interval(found.f1, "+.2f"), found.stated_p()[2:].removeprefix("= ")]
    validation = number(run.validation.f1 if run.validation else None)
    changes = _changes(study, name, parent) if parent else "the parent"
    return [RunName(name), number(run.metrics.f1), *gap, validation, seed_count(run), changes]


def _changes(study: Study, name: str, parent: str) -> str:
    if name in study.store.fusions:
        return f"it fuses {' and '.join(study.store.fusions[name])}"
    own, theirs = study.records[name], study.records.get(parent)
    if not theirs:
        return "its parent has no scores"
    if own.method != theirs.method:
        return f"method: {own.method}"
    ours, before = (
        by_setting(record.recipe.options or record.options)
        | {"seeds": list(study.store.seeds_of(run)), "train_share": record.train_share}
        | {"trained on": " and ".join(getattr(record.borrowed, "examples", [study.profile]))}
        for run, record in ((name, own), (parent, theirs))
    )
    changed = {
        setting: value.get("model", value) if isinstance(value, dict) else value
        for setting, value in ours.items()
        if before.get(setting, ...) != value
    }
    return ", ".join(f"{setting}: {value}" for setting, value in changed.items()) or "nothing"
