"""How the runs do on parts of the test set."""

from benchmark.analysis.frame import select
from benchmark.analysis.slices import FREQUENT_FROM
from benchmark.report.frames import pivoted
from benchmark.report.model import Block, Table, count
from benchmark.report.study import Study


def blocks(study: Study) -> list[Block]:
    sizes, whole = study.results.slice_sizes, study.key.uses("test").total()
    sizes = {name: size for name, size in sizes.items() if 0 < size < whole}
    note = (
        f"A frequent sense has at least {FREQUENT_FROM} training examples, and an unseen one has "
        "none."
    )
    if "Seen sentence" in sizes:
        note += " A seen sentence also stands in the training split."
    if "Deduplicated" in sizes:
        note += f" Deduplicated rows are those that {study.deduplication} kept."
    return [
        _slice_table(study, sizes, "Accuracy by slice", "accuracy", note),
        _slice_table(study, sizes, "F1 by slice", "f1"),
    ]


def _slice_table(
    study: Study, sizes: dict[str, int], title: str, metric: str, note: str = ""
) -> Table:
    rows = pivoted(select(study.frame, slice=None, metric=metric), "slice", list(sizes), ".1f")
    groups = {"": rows, "Size": [["test examples", *map(count, sizes.values())]]}
    return Table(
        title,
        ["Run", *sizes],
        groups,
        note,
        sortable=True,
        highest_wins=list(sizes),
        applies=bool(sizes),
    )
