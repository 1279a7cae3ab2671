"""How the runs do on parts of the test set."""

from benchmark.analysis.frame import select
from benchmark.analysis.slices import (
    DEDUPLICATED,
    FREQUENT_FROM,
    FREQUENT_SENSE,
    RARE_SENSE,
    SEEN_SENTENCE,
    UNSEEN_SENSE,
)
from benchmark.report.frames import pivoted
from benchmark.report.model import Block, Table, count
from benchmark.report.study import Study


def blocks(study: Study) -> list[Block]:
    sizes, whole = study.results.slice_sizes, study.key.uses("test").total()
    sizes = {name: size for name, size in sizes.items() if 0 < size < whole}
    definitions = {
        FREQUENT_SENSE: f"A frequent sense has at least {FREQUENT_FROM} training examples.",
        RARE_SENSE: f"A rare sense has 1 to {FREQUENT_FROM - 1} training examples.",
        UNSEEN_SENSE: "An unseen sense has no training example.",
        SEEN_SENTENCE: "A seen sentence also stands in the training split.",
        DEDUPLICATED: f"Deduplicated rows are those that {study.deduplication} kept.",
    }
    note = " ".join(definitions[name] for name in sizes if name in definitions)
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
