"""How the runs do on parts of the test set, and if twin senses count as one."""

from benchmark.analysis import answers
from benchmark.core.metrics import Metrics
from benchmark.report.model import Block, Cell, RunName, Table, count, number
from benchmark.report.study import Study


def blocks(study: Study) -> list[Block]:
    return [_by_slice(study, "Accuracy"), _by_slice(study, "F1"), _by_meaning(study)]


def _by_slice(study: Study, title: str) -> Table:
    sizes, whole = study.results.slice_sizes, study.key.uses("test").total()
    sizes, least = {name: n for name, n in sizes.items() if 0 < n < whole}, answers.FREQUENT_FROM
    definitions = {
        answers.FREQUENT_SENSE: f"A frequent sense has at least {least} training examples.",
        answers.RARE_SENSE: f"A rare sense has 1 to {least - 1} training examples.",
        answers.UNSEEN_SENSE: "An unseen sense has no training example.",
        answers.SEEN_SENTENCE: "A seen sentence also stands in the training split.",
        answers.DEDUPLICATED: f"Deduplicated rows are those that {study.deduplication} kept.",
    }
    rows = [
        [RunName(name), *(number(getattr(run.slices[x], title.lower()), ".1f") for x in sizes)]
        for name, run in study.runs.items()
    ]
    return Table(
        f"{title} by slice",
        ["Run", *sizes],
        {"": rows, "Size": [["test examples", *map(count, sizes.values())]]} if sizes else {},
        " ".join(definitions[name] for name in sizes if name in definitions),
        sortable=True,
        highest_wins=list(sizes),
        is_folded=title == "F1",
    )


def _by_meaning(study: Study) -> Table:
    def row(name: str, official: Metrics, merged: Metrics | None) -> list[Cell]:
        both = (getattr(each, x, None) for x in ("f1", "accuracy") for each in (official, merged))
        return [name, *map(number, both)]

    results, titles = study.results, ["F1", "F1 by meaning", "Accuracy", "Accuracy by meaning"]
    merged = results.references_by_meaning
    groups = {
        "": [row(RunName(name), run.metrics, run.by_meaning) for name, run in study.runs.items()],
        "For scale": [row(name, x, merged.get(name)) for name, x in results.references.items()],
    }
    return Table(
        "Scores by meaning",
        ["Run", *titles],
        groups if results.twin_share else {},
        "The oracle by meaning knows the meaning, and draws lots among its twins.",
        sortable=True,
        highest_wins=titles,
        finding="Two senses are twins if, without case, accents, spaces and punctuation, one holds "
        "the other or they are over 80% alike. By meaning, a twin of the gold sense is right.",
    )
