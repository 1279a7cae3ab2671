"""What the paper's authors might ask about the verdicts on padded dictionaries."""

from collections.abc import Mapping, Sequence

from benchmark.analysis.published import published
from benchmark.analysis.run_names import THREE_METHODS
from benchmark.analysis.slices import BY_TRAINING_COUNT, FREQUENT_FROM
from benchmark.core.metrics import Metrics
from benchmark.report.model import NOTHING, Block, Cell, Table, count, number
from benchmark.report.names import METHOD_TITLES, spelled
from benchmark.report.study import Study

_TITLES = [METHOD_TITLES[method] for method in THREE_METHODS]
_SENSES = (f"{FREQUENT_FROM} or more", f"1 to {FREQUENT_FROM - 1}", "none")


def blocks(study: Study) -> list[Block]:
    if len(study.key.nums) < 2:
        return []
    return [_fall_by_size(study), _fall_by_sense(study), _alphas(study)]


def _fall_by_size(study: Study) -> Table:
    groups: dict[str, list[Sequence[Cell]]] = {}
    for point in study.results.learning_curve:
        falls = [_fall(study.results.runs[point.runs[method]].padded) for method in THREE_METHODS]
        groups.setdefault(spelled(point.encoder), []).append(
            [count(study.examples_in(point.share)), number(point.epochs, "g"), *falls]
        )
    return Table(
        "The fall over Num, by training size",
        ["Examples", "Epochs", *_TITLES],
        groups,
        _note(study),
    )


def _fall_by_sense(study: Study) -> Table:
    def row(encoder: str, part: str, title: str) -> list[Cell]:
        sweeps = (run.padded_slices.items() for run in study.three_methods(encoder).values())
        falls = [_fall({num: parts[part] for num, parts in sweep}) for sweep in sweeps]
        return [title, count(sizes[part]), *falls]

    sizes = study.results.slice_sizes
    parts = [
        (part, title) for part, title in zip(BY_TRAINING_COUNT, _SENSES, strict=True) if sizes[part]
    ]
    return Table(
        "The fall over Num, by what training says of the gold sense",
        ["Its training examples", "Test examples", *_TITLES],
        {spelled(e): [row(e, *part) for part in parts] for e in study.padded_encoders},
        f"{_note(study)} Each row is scored as a test set of its own.",
    )


def _alphas(study: Study) -> Table:
    groups: dict[str, list[Sequence[Cell]]] = {}
    for each in study.results.padded_alphas:
        kept = study.three_methods(each.encoder)[THREE_METHODS[-1]].padded[each.num].f1
        figures = [
            number(each.sentence_weight, "g"),
            *map(number, (each.f1, kept, each.f1_at_papers)),
        ]
        groups.setdefault(spelled(each.encoder), []).append([count(each.num), *figures])
    papers = published().contextad.best_alpha
    return Table(
        "Alpha, chosen again at each Num",
        ["Num", "Alpha", "Test F1", "With the first alpha", f"With alpha {papers}"],
        groups,
        "The paper pads its validation set too, and may have chosen alpha there. Elsewhere in this "
        "report, the first alpha is kept: the one chosen with the original dictionary.",
    )


def _fall(sweep: Mapping[int, Metrics]) -> Cell:
    return number(sweep[min(sweep)].f1 - sweep[max(sweep)].f1, ".1f") if sweep else NOTHING


def _note(study: Study) -> str:
    first, *_, last = study.key.nums
    return f"F1 at Num = {first} less F1 at Num = {last}, with the first seed."
