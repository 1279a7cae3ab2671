"""Seeded splits that can keep a sentence's copies, a document or an acronym on one side."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from benchmark.core.errors import BenchmarkError
from benchmark.core.examples import sentence_key
from benchmark.core.prepared import SPLITS, Row
from benchmark.data.data_params import SplitSettings

_GROUP_OF: dict[str, Callable[[Row], str]] = {
    "row": lambda row: row.id,
    "sentence": lambda row: sentence_key(row.text),
    "document": lambda row: row.document,
    "acronym": lambda row: row.acronym,
}


def check_one_test_set(has_test_file: bool, settings: SplitSettings) -> None:
    if (given := sum(map(bool, [has_test_file, settings.test_share, settings.folds]))) != 1:
        raise BenchmarkError(
            "Expected one of data.test (a file), split.test_share (a part of the training file) "
            f"and split.folds in params.yaml, got {'more than one' if given else 'none'}."
        )


def make_splits(
    rows: Sequence[Row],
    test: Sequence[Row] | None,
    settings: SplitSettings,
    validation: Sequence[Row] | None = None,
) -> dict[str, Sequence[Row]]:
    """Take from `rows` the test set and then the validation set, unless they are given."""
    check_one_test_set(test is not None, settings)
    if settings.keep_together == "document":
        if lacking := next((row for row in rows if not row.document), None):
            raise BenchmarkError(
                f"split.keep_together is document, but the example {lacking.id} names none. Fill "
                "in the column `document`, or keep sentences together."
            )
    else:
        rows = _plain(rows)
        test = test and _plain(test)
        validation = validation and _plain(validation)
    if settings.folds:
        return dict.fromkeys(SPLITS, _in_folds(rows, settings.folds, settings))
    if test is None:
        rows, test = _hold_out(rows, settings.test_share or 0, settings, "test")
    rows = _apart_from(test, rows, "train")
    if validation is not None:
        validation = _apart_from([*rows, *test], validation, "validation")
    elif rows:
        rows, validation = _hold_out(rows, settings.validation_share, settings, "validation")
    return {"train": rows, "validation": validation or [], "test": test}


def _plain(rows: Sequence[Row]) -> Sequence[Row]:
    return [row._replace(document="") for row in rows]


def _apart_from(others: Sequence[Row], rows: Sequence[Row], prefix: str) -> Sequence[Row]:
    """Rename ids that another split has too.

    Test ids stay as published, so that other people's predictions match them.
    """
    if {row.id for row in rows}.isdisjoint(row.id for row in others):
        return rows
    return [row._replace(id=f"{prefix}-{row.id}") for row in rows]


def _lot(seed: int, name: str, group: str) -> bytes:
    return hashlib.sha256(f"{seed}:{name}:{group}".encode()).digest()


def _in_folds(rows: Sequence[Row], folds: int, settings: SplitSettings) -> list[Row]:
    """Deal out whole groups, the largest first, each to the fold that has fewest rows."""
    sizes = Counter(groups := list(map(_GROUP_OF[settings.keep_together], rows)))
    if len(sizes) < folds:
        cause = f"{len(sizes)} groups of one {settings.keep_together}"
        raise BenchmarkError(f"Cannot make {folds} folds of {cause}. Lower split.folds.")
    filled, fold_of = dict.fromkeys(range(1, folds + 1), 0), {}
    for group in sorted(sizes, key=lambda x: (-sizes[x], _lot(settings.seed, "folds", x))):
        fold_of[group] = min(filled, key=filled.__getitem__)
        filled[fold_of[group]] += sizes[group]
    return [row._replace(fold=fold_of[group]) for row, group in zip(rows, groups, strict=True)]


def _hold_out(
    rows: Sequence[Row], share: float, settings: SplitSettings, name: str
) -> tuple[list[Row], list[Row]]:
    """Draw whole groups, by a hash that no library's version can change."""
    groups = [_GROUP_OF[settings.keep_together](row) for row in rows]
    sizes = Counter(groups)
    if len(sizes) < 2:
        raise BenchmarkError(
            f"Cannot take a {name} set from {len(rows)} rows of one {settings.keep_together}. "
            "Add data, or change split.keep_together."
        )

    lot = partial(_lot, settings.seed, name)
    held: set[str] = set()
    room = max(round(share * len(rows)), 1)
    for group in sorted(sizes, key=lot):
        if sizes[group] <= room and len(held) < len(sizes) - 1:
            held.add(group)
            room -= sizes[group]
    held = held or {min(sizes, key=lambda group: (sizes[group], lot(group)))}
    return (
        [row for row, group in zip(rows, groups, strict=True) if group not in held],
        [row for row, group in zip(rows, groups, strict=True) if group in held],
    )
