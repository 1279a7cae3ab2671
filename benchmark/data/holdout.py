"""Seeded splits that can keep a sentence's copies, a document or an acronym on one side."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence

from benchmark.core.errors import BenchmarkError
from benchmark.core.examples import sentence_key
from benchmark.core.prepared import Row
from benchmark.data.data_params import SplitSettings

_GROUP_OF: dict[str, Callable[[Row], str]] = {
    "row": lambda row: row.id,
    "sentence": lambda row: sentence_key(row.text),
    "document": lambda row: row.document,
    "acronym": lambda row: row.acronym,
}


def check_one_test_set(has_test_file: bool, settings: SplitSettings) -> None:
    if has_test_file == (settings.test_share is not None):
        raise BenchmarkError(
            "Expected either data.test (a file) or split.test_share (a part of the training "
            f"file) in params.yaml, got {'both' if has_test_file else 'neither'}."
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
        rows, test, validation = (
            _plain(rows),
            test and _plain(test),
            validation and _plain(validation),
        )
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

    def lot(group: str) -> bytes:
        return hashlib.sha256(f"{settings.seed}:{name}:{group}".encode()).digest()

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
