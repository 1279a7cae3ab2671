"""The official scores beside those that take twin senses for one."""

from benchmark.analysis.frame import select
from benchmark.report.frames import pivoted
from benchmark.report.model import Block, Table, number
from benchmark.report.study import Study

_COLUMNS = {
    "f1": "F1",
    "f1_by_meaning": "F1 by meaning",
    "accuracy": "Accuracy",
    "accuracy_by_meaning": "Accuracy by meaning",
}


def blocks(study: Study) -> list[Block]:
    results = study.results
    if not results.twin_share:
        return []
    scale = [
        [name, *map(number, (official.f1, merged.f1, official.accuracy, merged.accuracy))]
        for name, official in results.references.items()
        for merged in [results.references_by_meaning[name]]
    ]
    note = (
        "Two senses of an acronym are twins if, without case, accents, spaces and punctuation, one "
        "holds the other or they are over 80% alike. By meaning, a twin of the gold sense "
        f"is right. The gold sense has a twin in {results.twin_share:.1f}% of the test examples. "
        "The oracle by meaning knows the meaning, and draws lots among its twins."
    )
    titles, rows = list(_COLUMNS.values()), pivoted(select(study.frame), "metric", list(_COLUMNS))
    groups = {"": rows, "For scale": scale}
    return [
        Table(
            "Scores by meaning", ["Run", *titles], groups, note, sortable=True, highest_wins=titles
        )
    ]
