"""Each variant beside its parent."""

from benchmark.core.recipe import by_setting
from benchmark.report.model import NOTHING, Block, Cell, RunName, Table, number, with_interval
from benchmark.report.sections.comparison import seeds_of
from benchmark.report.study import Study


def blocks(study: Study) -> list[Block]:
    results, groups = study.results, dict[str, list[list[Cell]]]()
    for name, parent in study.store.variants.items():
        rows = groups.setdefault(parent, [_row(study, parent)] if parent in results.runs else [])
        rows.append(_row(study, name, parent))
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


def _row(study: Study, name: str, parent: str = "") -> list[Cell]:
    run, found = study.results.runs[name], study.results.against_parents.get(name)
    gap: list[Cell] = [NOTHING, NOTHING]
    if found and parent:
        gap = [with_interval(found.f1, "+.2f"), found.stated_p()[2:].removeprefix("= ")]
    validation = number(run.validation.f1 if run.validation else None)
    changes = _changes(study, name, parent) if parent else "the parent"
    return [RunName(name), number(run.metrics.f1), *gap, validation, seeds_of(run), changes]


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
        for run, record in ((name, own), (parent, theirs))
    )
    changed = {
        setting: value.get("model", value) if isinstance(value, dict) else value
        for setting, value in ours.items()
        if before.get(setting, ...) != value
    }
    return ", ".join(f"{setting}: {value}" for setting, value in changed.items()) or "nothing"
