"""Reading a dictionary: `{acronym: [sense, ...]}` in JSON, or a table of two columns."""

from collections.abc import Iterable, Mapping
from itertools import dropwhile
from pathlib import Path
from typing import Any

from benchmark.core.errors import BenchmarkError
from benchmark.core.prepared import Row
from benchmark.data.columns import ACRONYM_NAMES, SENSE_NAMES, Columns, Entry
from benchmark.data.entries import InputFile
from benchmark.data.limits import MAX_CANDIDATES, MAX_SENSE_CHARACTERS
from benchmark.data.tables import NoHeaderError

COLUMNS = Columns(required={"acronym": ACRONYM_NAMES, "sense": SENSE_NAMES}, optional={})


def read_dictionary(path: Path) -> dict[str, list[str]]:
    """Senses keep their order and exact spelling. One that is listed twice counts once."""
    return _collected(dictionary_entries(path), path)


def checked_dictionary(given: Mapping[str, Any]) -> dict[str, list[str]]:
    """A dictionary from Python, held to the rules for files."""
    return _collected(_mapping_entries(given, "dictionary"), "dictionary")


def dictionary_from_labels(rows: Iterable[Row], path: Path) -> dict[str, list[str]]:
    """In alphabetical order, which says nothing about how common a sense is."""
    senses: dict[str, dict[str, None]] = {}
    for acronym, label in sorted({(row.acronym, row.label) for row in rows}):
        senses.setdefault(acronym, {})[label] = None
    return _within_limits(senses, path)


def dictionary_entries(path: Path) -> list[Entry]:
    file = InputFile(path)
    if isinstance(file.json, dict) and not COLUMNS.is_header(list(file.json)):
        return _mapping_entries(file.json, path)
    try:
        return file.entries(COLUMNS)
    except NoHeaderError as error:
        lines = list(dropwhile(lambda line: _is_title(line[1]), error.lines))
        if not lines or not _is_definition(lines[0][1]):
            raise
        entries = []
        for number, cells in lines:
            entry = Entry(f"{path}, row {number}", dict(zip(COLUMNS.required, cells, strict=False)))
            if any(cells[2:]):
                raise entry.fault(f"expected 2 cells, got {len(cells)}.") from None
            entries.append(entry)
        return entries


def _mapping_entries(senses: Mapping[str, Any], source: object) -> list[Entry]:
    if not senses:
        raise BenchmarkError(f"{source}: expected at least one acronym, got none.")
    return [
        Entry(f"{source}, under {acronym!r}", {"acronym": acronym, "sense": sense})
        for acronym, listed in senses.items()
        for sense in (listed or [None] if isinstance(listed, list | tuple) else [listed])
    ]


def _collected(entries: Iterable[Entry], source: object) -> dict[str, list[str]]:
    senses: dict[str, dict[str, None]] = {}
    for entry in entries:
        acronym, sense = entry.text("acronym").strip(), entry.text("sense")
        if len(sense) > MAX_SENSE_CHARACTERS:
            raise entry.fault(f"expected at most {MAX_SENSE_CHARACTERS:,} characters in a sense.")
        senses.setdefault(acronym, {})[sense] = None
    return _within_limits(senses, source)


def _is_title(cells: list[str]) -> bool:
    return " " in cells[0] and not any(cells[1:])


def _is_definition(cells: list[str]) -> bool:
    """Tells the first row of a table without a header from a header that we do not know."""
    if len(cells) < 2 or any(cells[2:]):
        return False
    acronym, sense = cells[:2]
    capitals = sum(letter.isupper() or letter.isdigit() for letter in acronym)
    return 2 * capitals >= max(len(acronym), 1) and " " not in acronym and not sense.isupper()


def _within_limits(senses: dict[str, dict[str, None]], source: object) -> dict[str, list[str]]:
    for acronym, listed in senses.items():
        if len(listed) > MAX_CANDIDATES:
            raise BenchmarkError(
                f"{source}: expected at most {MAX_CANDIDATES:,} senses for {acronym!r}, "
                f"got {len(listed):,}."
            )
    return {acronym: list(listed) for acronym, listed in senses.items()}
