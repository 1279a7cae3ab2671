"""The front page, which compares the methods across all data sets."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from benchmark.analysis.frame import results_frame, select
from benchmark.analysis.published import published
from benchmark.analysis.results import Results
from benchmark.data.answer_key import AnswerKey
from benchmark.report.frames import pivoted
from benchmark.report.model import Block, Pages, Paragraph, Report, Table, number
from benchmark.report.report_params import ReportSettings

DEMO = "demo"
_METRICS = {
    "f1": "Official F1, %",
    "accuracy": "Accuracy, %",
    "f1_by_meaning": "F1 by meaning, %",
    "class_f1": "Per-class F1, %",
}


class Finished(NamedTuple):
    """The part of a `Study` that the front page needs."""

    profile: str
    settings: ReportSettings
    key: AnswerKey
    results: Results


def build_overview(studies: Sequence[Finished]) -> Report:
    intro = (
        "adbench is a benchmark for acronym disambiguation: picking, from a dictionary, the sense "
        "that an acronym has in a sentence. Each data set has a report of its own, with intervals "
        "and tests. This page is generated."
    )
    pages = Pages({study.profile: study.settings.data for study in studies})
    real = [study for study in studies if study.profile != DEMO]  # its scores mean nothing
    return Report(
        "adbench: methods across data sets",
        {"Data sets": [Paragraph(intro), pages], "Results": _results(real) if real else []},
    )


def _results(studies: Sequence[Finished]) -> list[Block]:
    frame = pd.concat(_one_run_a_method(study) for study in studies)
    profiles = [study.profile for study in studies]
    note = (
        "Compare within a column only. A dash means that the method was not run there. Where it "
        "has several runs on a data set, the best on validation stands for it."
    ) + "".join(map(_name_the_chosen, studies))
    tables: list[Block] = []
    for metric, title in _METRICS.items():
        values = select(frame, metric=metric).sort_values("method")
        groups = {"": pivoted(values, "profile", profiles, down="method")}
        chance = [getattr(study.results.references["random"], metric, None) for study in studies]
        groups |= {"For scale": [["random", *map(number, chance)]]} if any(chance) else {}
        tables.append(
            Table(title, ["Method", *profiles], groups, note, sortable=True, highest_wins=profiles)
        )
        note = ""
    quoted = [
        [
            study.profile,
            system.name,
            *map(number, (system.f1, system.class_f1, system.accuracy)),
            system.source,
        ]
        for study in studies
        for system in published().systems_on(study.key.checksums.get("test"))
    ]
    columns = ["Profile", "System", "F1 (quoted)", "Per-class F1 (quoted)", "Accuracy (quoted)"]
    return [*tables, Table("Published results", [*columns, "Source"], {"": quoted}, prose=True)]


def _runs_by_method(study: Finished) -> dict[str, list[str]]:
    """The best on validation first. Without validation scores, they go by name."""
    whole = {name: run for name, run in study.results.runs.items() if run.train_share == 1}
    runs = defaultdict(list)
    for name in sorted(whole, key=lambda name: (-getattr(whole[name].validation, "f1", 0), name)):
        runs[whole[name].method or name].append(name)
    return runs


def _one_run_a_method(study: Finished) -> pd.DataFrame:
    frame = results_frame(study.profile, study.results)
    return frame[frame["run"].isin([runs[0] for runs in _runs_by_method(study).values()])]


def _name_the_chosen(study: Finished) -> str:
    chosen = sorted(runs[0] for runs in _runs_by_method(study).values() if len(runs) > 1)
    return f" On {study.profile}: {', '.join(chosen)}." if chosen else ""
