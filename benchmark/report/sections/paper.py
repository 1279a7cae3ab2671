"""The paper's Tables 3 to 6, with its Figures 4 to 8 between them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from benchmark.analysis.cost import cost_of
from benchmark.analysis.published import published
from benchmark.analysis.run_names import BASELINE, TOWERS
from benchmark.core.prepared import SPLITS, UNPADDED
from benchmark.report import paper_figures, paper_findings
from benchmark.report.model import (
    NOT_RUN,
    NOTHING,
    Block,
    Cell,
    Figure,
    RunName,
    Table,
    count,
    is_shown,
    number,
)
from benchmark.report.names import METHOD_TITLES
from benchmark.report.study import Study

Shown = TypeVar("Shown", Table, Figure)
_QUOTED_NOTE = (
    "The paper's figures are quoted from its Table 3, on SciAD's dev.json. Its last four rows "
    "appear to be from SciAD's hidden test split. UC3M's precision and recall give an F1 of 84.47, "
    "not the 84.37 printed."
)
_ELSEWHERE = "The paper's F1 is from its Table 3, with ten times the data and another test set."


def blocks(study: Study) -> list[Block]:
    """The paper's tables and figures, each with a sentence on what it shows."""

    def showing(block: Shown, finding: Callable[[Study], str]) -> Shown:
        return replace(block, finding=finding(study)) if is_shown(block) else block

    return [
        showing(table3(study), paper_findings.table3),
        _quoted_table3(study),
        showing(paper_figures.figure4(study), paper_findings.figure4),
        showing(table4(study), paper_findings.table4),
        showing(paper_figures.figure7(study), paper_findings.figure7),
        showing(table5(study), paper_findings.table5),
        showing(table6(study), paper_findings.table6),
        showing(paper_figures.figure8(study), paper_findings.figure8),
        replace(paper_figures.figure5(study), applies=study.tests_the_paper),
        replace(paper_figures.figure6(study), applies=study.tests_the_paper),
    ]


def table3(study: Study) -> Table:
    paper, runs = published().contextad, study.runs

    def row(title: str, run: str | None, quoted: Sequence[float] | None) -> list[Cell]:
        ours = runs[run].metrics.official().values() if run in runs else [None] * 4
        return [
            RunName(title) if run in runs else title,
            *(number(value, missing=NOT_RUN) for value in ours),
            *_quoted(quoted),
        ]

    groups: dict[str, Sequence[Sequence[Cell]]] = {}
    if BASELINE in runs:
        groups["No encoder"] = [row("Most frequent", BASELINE, None)]
    parts = (
        run.partition("-") for run in [*study.store.trained, *study.store.external] if run in runs
    )
    encoders = [encoder for method, _, encoder in parts if method in METHOD_TITLES and encoder]
    for encoder in dict.fromkeys([*encoders, *paper.table3]):
        quoted = paper.table3.get(encoder, {})
        groups[f"Encoder: {encoder}"] = [
            row(title, f"{method}-{encoder}", quoted.get(method))
            for method, title in METHOD_TITLES.items()
        ]
    groups["Another test split"] = [
        row(name, None, quoted) for name, quoted in paper.table3_other_split.items()
    ]
    whole = Table(
        "Table 3. Results on the test split",
        [
            "Method",
            "Precision",
            "Recall",
            "F1",
            "Accuracy",
            *_of_paper("precision", "recall", "F1"),
        ],
        groups,
        _QUOTED_NOTE,
        file="table3",
        highest_wins=["Precision", "Recall", "F1", "Accuracy"],
        applies=study.tests_the_paper,
    )
    is_stand_in = study.reads_sciad and not study.settings.paper_setting
    if is_stand_in and not set(encoders).isdisjoint(paper.table3):
        return _measured_part(study, whole, _ELSEWHERE, kept=_of_paper("F1"))
    return _measured_part(study, whole, "")


def _quoted_table3(study: Study) -> Table:
    paper = published().contextad
    groups = {
        f"Encoder: {encoder}": [[METHOD_TITLES[name], *_quoted(row)] for name, row in rows.items()]
        for encoder, rows in paper.table3.items()
    }
    groups["Another test split"] = [
        [n, *_quoted(row)] for n, row in paper.table3_other_split.items()
    ]
    return Table(
        "The paper's own Table 3",
        ["Method", "Precision (quoted)", "Recall (quoted)", "F1 (quoted)"],
        groups,
        f"{_QUOTED_NOTE} They are not comparable with this profile's.",
        applies=study.reads_sciad and study.tests_the_paper and not study.settings.paper_setting,
        is_folded=True,
    )


def _measured_part(study: Study, table: Table, note: str, kept: Sequence[str] = ()) -> Table:
    """The table without rows that were not run, and without quoted columns other than `kept`.

    In the paper's own setting it stays whole. The CSV file always has everything.
    """
    if study.settings.paper_setting:
        return replace(table, note=f"{note} {table.note}".strip())
    places = [
        place
        for place, title in enumerate(table.columns)
        if title in kept or not title.endswith("(quoted)")
    ]
    groups = {
        heading: [[row[place] for place in places] for row in rows if row[1] != NOT_RUN]
        for heading, rows in table.groups.items()
    }
    columns = [table.columns[place] for place in places]
    filled = {heading: rows for heading, rows in groups.items() if rows}
    return replace(table, columns=columns, groups=filled, note=note, csv=table)


def table4(study: Study) -> Table:
    quoted = published().contextad.test_growth
    rows = [
        [_num(num), *_growth(study, ["validation"], num), *_growth(study, ["test"], num)]
        + [number(study.key.pairs("test", num) / study.key.uses("test").total())]
        + [number(quoted.get(num))]
        for num in _nums(study)
    ]
    whole = Table(
        "Table 4. The padded validation and test sets",
        ["Num", "Validation pairs", "Validation growth, %", "Test pairs", "Test growth, %"]
        + ["Test pairs per example", *_of_paper("test growth, %")],
        {"": rows},
        "The paper's growth is quoted from its section 6.2, on SciAD's dev.json.",
        file="table4",
        applies=study.tests_the_paper,
    )
    return _measured_part(study, whole, "")


def table5(study: Study) -> Table:
    paper = published().contextad
    groups: dict[str, Sequence[Sequence[Cell]]] = {}
    measured = study.padded_encoders
    for encoder in dict.fromkeys([*measured, paper.best_encoder] if measured else []):
        rows = []
        for method, quoted in paper.table5.items():
            ours: list[Cell] = [NOT_RUN] * 5
            if encoder in measured:
                sweep = study.three_methods(encoder)[method].padded.values()
                f1, accuracy = np.transpose([(each.f1, each.accuracy) for each in sweep])
                figures = (f1.mean(), np.ptp(f1), f1.var(), accuracy.mean(), np.ptp(accuracy))
                ours = [number(float(figure)) for figure in figures]
            beside = quoted if encoder == paper.best_encoder else None
            rows.append([METHOD_TITLES[method], *ours, *_quoted(beside)])
        groups[f"Encoder: {encoder}"] = rows
    whole = Table(
        "Table 5. F1 over Num",
        ["Method", "Mean F1", "F1 range", "F1 variance", "Mean accuracy", "Accuracy range"]
        + _of_paper("mean", "range", "variance"),
        groups,
        "The paper's columns are quoted from its Table 5.",
        file="table5",
    )
    nums = ", ".join(map(str, study.key.nums))
    note = f"Over Num = {nums}, with the first seed. The variance is the population's."
    return _measured_part(study, whole, note)


def table6(study: Study) -> Table:
    paper = published().contextad

    def minutes(num: int) -> Cell:
        encoders = study.store.retrained_encoders[:1]
        fits = [study.store.record(f"{t}-{e}", num).fits[0] for e in encoders for t in TOWERS]
        return number(cost_of(fits).train_seconds / 60, ".1f") if fits else NOT_RUN

    rows = [
        [_num(num), *_growth(study, ["train"], num), *_growth(study, SPLITS, num)]
        + [count(math.ceil(study.key.pairs("train", num) / int(paper.training["batch_pairs"])))]
        + [minutes(num), count(paper.steps_per_epoch.get(num))]
        + [count(paper.minutes_per_epoch.get(num))]
        for num in _nums(study)
    ]
    encoder = "".join(f" {name}" for name in study.store.retrained_encoders[:1])
    whole = Table(
        "Table 6. The padded data set",
        ["Num", "Training pairs", "Training growth, %", "All pairs", "All growth, %"]
        + ["Steps per epoch", "Training minutes"]
        + _of_paper("steps per epoch", "minutes per epoch"),
        {"": rows},
        "The paper's columns are quoted from its section 6.3: one SciBERT tower on all of SciAD, "
        "on an RTX 3090.",
        file="table6",
        applies=study.tests_the_paper,
    )
    note = (
        f"Steps are counted at {paper.training['batch_pairs']} pairs, the paper's batch, so that "
        "they compare with its steps; a run here may have taken other batches. Training minutes "
        f"are for both{encoder} towers and all epochs."
    )
    return _measured_part(study, whole, note)


def _nums(study: Study) -> list[int]:
    return [UNPADDED, *study.key.nums] if study.key.nums else []


def _num(num: int) -> Cell:
    return "none" if num == UNPADDED else count(num)


def _growth(study: Study, splits: Sequence[str], num: int) -> list[Cell]:
    before, after = (sum(study.key.pairs(split, n) for split in splits) for n in (UNPADDED, num))
    return [count(after), number(100 * (after / before - 1) if before else None)]


def _of_paper(*columns: str) -> list[str]:
    return [f"Paper's {column} (quoted)" for column in columns]


def _quoted(values: Sequence[float] | None) -> list[Cell]:
    return [number(value) for value in values] if values else [NOTHING] * 3
