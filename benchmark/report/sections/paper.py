"""The paper's Tables 3 to 6, with its Figures 4 to 8 between them."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from benchmark.analysis.evaluation import cost_of
from benchmark.analysis.published import published
from benchmark.analysis.results import Measured
from benchmark.analysis.run_names import BASELINE, TOWERS
from benchmark.core.prepared import SPLITS, UNPADDED
from benchmark.core.run_files import Fit
from benchmark.report import findings
from benchmark.report import paper_figures as figures
from benchmark.report.cells import NOT_RUN, Cell, RunName, count, number
from benchmark.report.model import Block, Figure, Paragraph, Table, is_shown
from benchmark.report.names import METHOD_TITLES, listed, spelled
from benchmark.report.study import Study

_PAPER = published().contextad
_FEATURED = "Beside the paper's methods"
Groups = dict[str, list[list[Cell]]]


def blocks(study: Study) -> list[Block]:
    seven = deliverables(study)
    more = [replace(draw(study), applies=study.tests_the_paper) for draw in figures.OF_THE_DATA]
    if not any(map(is_shown, seven)):
        return [*seven, *more]
    terms = f"{findings.THE_PAPER} " * (not study.leads_with_the_paper) + findings.TERMS
    if lacking := [block.title.partition(".")[0] for block in seven if not is_shown(block)]:
        terms += f" This profile lacks the runs for {listed(lacking)}: see the front page."
    return [Paragraph(terms), *seven, *more]


def deliverables(study: Study) -> list[Table | Figure]:
    """The seven that the benchmark recreates, each with a sentence on what it shows."""
    return [
        *(table3(study), figures.figure4(study), table4(study), figures.figure7(study)),
        *(table5(study), table6(study), figures.figure8(study)),
    ]


def _shown(build: Callable[[Study, str], Table]) -> Callable[[Study], Table]:
    """Show a table without what was not run. Its CSV file has everything.

    `build` is told which of the paper's encoders to quote beside one that the paper did not use.
    """

    def table(study: Study) -> Table:
        whole = build(study, "")
        whole = replace(whole, applies=study.tests_the_paper or bool(study.store.featured))
        if study.settings.paper_setting:
            return whole
        shown = build(study, _PAPER.best_encoder) if study.leads_with_the_paper else whole
        places = [n for n, x in enumerate(shown.columns) if shown is not whole or "quoted" not in x]
        places = [n for n in places if any(row[n] != "" for row in shown.rows)] or places
        groups = {
            heading: kept
            for heading, rows in shown.groups.items()
            if (kept := [[row[n] for n in places] for row in rows if row[1] != NOT_RUN])
        }
        note = whole.note.rpartition(" The paper's")[0] if shown is whole else shown.note
        columns = [shown.columns[place] for place in places]
        return replace(whole, columns=columns, groups=groups, note=note, csv=whole)

    return table


@_shown
def table3(study: Study, stand_in: str) -> Table:
    def row(title: str, run: Measured | None, quoted: Sequence[float] | None = None) -> list[Cell]:
        ours = map(number, run.metrics.official().values()) if run else [NOT_RUN] * 4
        remark = findings.remarks_on(run) if run else ""
        return [RunName(title) if run else title, *ours, *_quoted(quoted), remark]

    runs, orders = study.runs, []
    groups = {"No encoder": [row("Most frequent", runs[BASELINE])]} if BASELINE in runs else {}
    parts = (x.partition("-") for x in [*study.store.trained, *study.store.external] if x in runs)
    encoders = [encoder for method, _, encoder in parts if method in METHOD_TITLES and encoder]
    for encoder in dict.fromkeys([*encoders, *_PAPER.table3]):
        quoted = _PAPER.table3.get(encoder) or _PAPER.table3.get(stand_in, {})
        own = {method: runs.get(f"{method}-{encoder}") for method in METHOD_TITLES}
        groups[f"Encoder: {encoder}"] = [row(METHOD_TITLES[x], own[x], quoted.get(x)) for x in own]
        if encoder in study.store.full_encoders:
            order = _order({METHOD_TITLES[x]: -run.metrics.f1 for x, run in own.items() if run})
            orders.append(f"With {spelled(encoder)}, the order by F1 is {', '.join(order)}.")
    groups |= {_FEATURED: [row(*x) for x in study.featured.items()]} if study.featured else {}
    groups["Another test split"] = [row(n, None, x) for n, x in _PAPER.table3_other_split.items()]
    note = (
        " Its last four rows appear to be from SciAD's hidden test split. UC3M's precision and "
        "recall give an F1 of 84.47, not the 84.37 printed."
    )
    if stand_in:
        note = (
            f" Beside an encoder that it did not use, they are {spelled(stand_in)}'s. That is "
            "another test set, so compare the order of the methods, and not the two sides."
        )
    titles = ["Precision", "Recall", "F1", "Accuracy"]
    return Table(
        "Table 3. Results on the test split",
        ["Method", *titles, *_of_paper("precision", "recall", "F1"), "Remark"],
        groups,
        f"On {study.settings.data}. {study.settings.caveat} A run with several seeds shows their "
        f"mean. The paper's figures are quoted from its Table 3, on SciAD's dev.json.{note}",
        file="table3",
        highest_wins=titles,
        finding=" ".join(orders),
    )


@_shown
def table4(study: Study, _: str) -> Table:
    rows = [
        [_num(num), *_growth(study, ["validation"], num), *_growth(study, ["test"], num)]
        + [number(study.key.pairs("test", num) / study.key.uses("test").total())]
        + [number(_PAPER.test_growth.get(num))]
        for num in _nums(study)
    ]
    return Table(
        "Table 4. The padded validation and test sets",
        ["Num", "Validation pairs", "Validation growth, %", "Test pairs", "Test growth, %"]
        + ["Test pairs per example", *_of_paper("test growth, %")],
        {"": rows},
        "Growth is the share of pairs that padding adds. The paper's is quoted from its section "
        "6.2, on SciAD's dev.json.",
        file="table4",
        finding=_describe_growth(study, "test", "test"),
    )


@_shown
def table5(study: Study, stand_in: str) -> Table:
    def row(title: str, run: Measured | None, quoted: Sequence[float] | None = None) -> list[Cell]:
        if not run:
            return [title, *[NOT_RUN] * 5, *_quoted(quoted)]
        f1, accuracy = np.transpose([(each.f1, each.accuracy) for each in run.padded.values()])
        ours = (f1.mean(), np.ptp(f1), f1.var(), accuracy.mean(), np.ptp(accuracy))
        return [title, *(number(float(figure)) for figure in ours), *_quoted(quoted)]

    groups, measured, steadiest = Groups(), study.padded_encoders, []
    for encoder in dict.fromkeys([*measured, _PAPER.best_encoder] if measured else []):
        runs = study.three_methods(encoder) if encoder in measured else {}
        groups[f"Encoder: {encoder}"] = [
            row(title := METHOD_TITLES[x], runs.get(title), quoted)
            for x, papers in _PAPER.table5.items()
            for quoted in [papers if stand_in or encoder == _PAPER.best_encoder else None]
        ]
        ranges = {x: np.ptp([each.f1 for each in run.padded.values()]) for x, run in runs.items()}
        steadiest += [f"{titles} with {spelled(encoder)}" for titles in _order(ranges)[:1]]
    if featured := [row(title, run) for title, run in study.featured.items() if run.padded]:
        groups[_FEATURED] = featured
    finding = f"Of the paper's methods, the smallest range of F1 is that of {listed(steadiest)}."
    return Table(
        "Table 5. F1 over Num",
        ["Method", "Mean F1", "F1 range", "F1 variance", "Mean accuracy", "Accuracy range"]
        + _of_paper("mean", "range", "variance"),
        groups,
        f"Over Num = {', '.join(map(str, study.key.nums))}, with the first seed. The variance is "
        "the population's. The paper's columns are quoted from its Table 5, with SciBERT on SciAD.",
        file="table5",
        finding=f"{finding} In the paper it is ContextAD's." * bool(steadiest),
    )


@_shown
def table6(study: Study, _: str) -> Table:
    encoders = [*study.store.retrained_encoders, *study.store.full_encoders][:1]
    fits = {
        num: [study.store.record(f"{tower}-{encoders[0]}", num).fits[0] for tower in TOWERS]
        for num in _nums(study)
        if encoders and (num == UNPADDED or study.store.retrained_encoders)
    }
    minutes = {num: number(cost_of(x).train_seconds / 60, ".1f") for num, x in fits.items()}
    batch = _PAPER.training["batch_pairs"]
    rows = [
        [_num(num), *_growth(study, ["train"], num), *_growth(study, SPLITS, num)]
        + [count(math.ceil(study.key.pairs("train", num) / batch)), minutes.get(num, NOT_RUN)]
        + [count(_PAPER.steps_per_epoch.get(num)), count(_PAPER.minutes_per_epoch.get(num))]
        for num in _nums(study)
    ]
    return Table(
        "Table 6. The padded data set",
        ["Num", "Training pairs", "Training growth, %", "All pairs", "All growth, %"]
        + ["Steps per epoch", "Training minutes"]
        + _of_paper("steps per epoch", "minutes per epoch"),
        {"": rows},
        f"Steps are counted at {batch} pairs, the paper's batch, so that they compare with its "
        "steps; a run here may have taken other batches. Training minutes are for all epochs of "
        f"the two towers{''.join(f' with {spelled(x)}' for x in encoders)}.{_unlike(fits)} "
        "The paper's columns are quoted from its section 6.3: one SciBERT tower on all of SciAD, "
        "on an RTX 3090.",
        file="table6",
        finding=_describe_growth(study, "train", "training"),
    )


def _unlike(fits: dict[int, list[Fit]]) -> str:
    """A sentence for trainings that were timed on several devices, or in several precisions."""
    nums = defaultdict(list)
    for num, towers in fits.items():
        ways = {f"{x.details.device} in {x.details.precision}" for x in towers}
        nums[" and ".join(sorted(ways))].append(str(num or "none"))
    groups = "; ".join(f"Num = {', '.join(each)} on {way}" for way, each in nums.items())
    return f" They compare only within these groups: {groups}." * (len(nums) > 1)


def _order(values: dict[str, float]) -> list[str]:
    """The titles from the lowest value up, with equal ones together."""
    titles = defaultdict(list)
    for title in sorted(values, key=values.__getitem__):
        titles[values[title]].append("ContextAD" if "ContextAD" in title else title.lower())
    return list(map(" tied with ".join, titles.values()))


def _nums(study: Study) -> list[int]:
    return [UNPADDED, *study.key.nums] if study.key.nums else []


def _num(num: int) -> Cell:
    return "none" if num == UNPADDED else count(num)


def _growth(study: Study, splits: Sequence[str], num: int) -> list[Cell]:
    before, after = (sum(study.key.pairs(split, n) for split in splits) for n in (UNPADDED, num))
    return [count(after), number(100 * (after / before - 1) if before else None)]


def _describe_growth(study: Study, split: str, title: str) -> str:
    num = max(study.key.nums, default=UNPADDED)
    before, after = (study.key.pairs(split, each) for each in (UNPADDED, num))
    return f"Padding to Num = {num} takes the {title} set from {before:,} pairs to {after:,}."


def _of_paper(*columns: str) -> list[str]:
    return [f"Paper's {column} (quoted)" for column in columns]


def _quoted(values: Sequence[float] | None) -> list[Cell]:
    return list(map(number, values)) if values else [number(None)] * 3
