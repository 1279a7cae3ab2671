"""Reading a dictionary: `{acronym: [sense, ...]}` in JSON, or a table of two columns."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import dropwhile
from pathlib import Path
from typing import Any
from unicodedata import normalize

from benchmark.core.errors import BenchmarkError, warn_once
from benchmark.core.prepared import Row
from benchmark.data.columns import (
    ACRONYM_NAMES,
    LESS_SURE_ACRONYM_NAMES,
    LESS_SURE_SENSE_NAMES,
    SENSE_NAMES,
    Columns,
    Entry,
    Named,
)
from benchmark.data.entries import InputFile
from benchmark.data.limits import MAX_CANDIDATES, MAX_SENSE_CHARACTERS
from benchmark.data.senses import abbreviates
from benchmark.data.tables import Line, NoHeaderError

COLUMNS = Columns(
    required={"acronym": ACRONYM_NAMES, "sense": SENSE_NAMES},
    optional={},
    less_sure={"acronym": LESS_SURE_ACRONYM_NAMES, "sense": LESS_SURE_SENSE_NAMES},
)
MOST_BLANK_SHARE = 0.05
_TITLES = ("acronyms", "abbreviations", "glossary", "dictionary", "terms", "entries")
"""A file's only key is no acronym if it is one of these."""


def read_dictionary(
    path: Path, named: Named | None = None, *, insists: bool = True
) -> dict[str, list[str]]:
    """Read a dictionary. Senses keep their order and spelling, and a repeated one counts once.

    Without `insists`, the `named` headings may be those of another file.
    """
    return _collected(dictionary_entries(path, COLUMNS.with_names(named, insists=insists)), path)


def checked_dictionary(given: Mapping[str, Any]) -> dict[str, list[str]]:
    """A dictionary from Python, held to the rules for files."""
    return _collected(_mapping_entries(given, "dictionary"), "dictionary")


def dictionary_from_labels(rows: Iterable[Row], path: Path) -> dict[str, list[str]]:
    """A dictionary of the rows' labels, in alphabetical order, which hides how common each is."""
    senses: dict[str, dict[str, None]] = {}
    for acronym, label in sorted({(row.acronym, row.label) for row in rows}):
        senses.setdefault(acronym, {})[label] = None
    return _within_limits(senses, path)


def dictionary_entries(path: Path, columns: Columns = COLUMNS) -> list[Entry]:
    file = InputFile(path)
    content = file.json
    if isinstance(content, dict) and [*content] in ([name] for name in _TITLES):
        (content,) = content.values()
        if not _are_pairs(content, columns):
            raise BenchmarkError(f"{path}: expected `ACRONYM: sense` in each item of its list.")
    if isinstance(content, dict) and not _is_one_row(content, columns):
        return _mapping_entries(content, path)
    if _are_pairs(content, columns):
        items = (item if isinstance(item, dict) else dict([item]) for item in content if item)
        return [entry for item in items for entry in _mapping_entries(item, path)]
    try:
        return _without_swallowed_rows(file.entries(columns), file)
    except NoHeaderError as error:
        lines = list(dropwhile(lambda line: _is_title(line[1]), error.lines))
        is_named = columns.insists and columns.named
        if is_named or not file.is_plain_table or not lines or not _is_definition(lines):
            raise
        entries = []
        for number, cells in lines:
            entry = Entry(f"{path}, row {number}", dict(zip(COLUMNS.required, cells, strict=False)))
            if any(cells[2:]):
                raise entry.fault(f"expected 2 cells, got {len(cells)}.") from None
            entries.append(entry)
        return _without_swallowed_rows(entries, file)


def _without_swallowed_rows(entries: list[Entry], file: InputFile) -> list[Entry]:
    for entry in entries if file.is_plain_table else []:
        if re.search(r"\n[^\s,;]*[A-Z][^\s,;a-z]+[,;\t]", entry.values.get("sense", "")):
            raise entry.fault("a quotation mark is not closed, and its sense runs over other rows.")
    return entries


def _is_one_row(content: Mapping[str, Any], columns: Columns) -> bool:
    """Whether a mapping is one row of a table. Keys such as `SF` and `LF` may be acronyms."""
    return replace(columns, less_sure={}).is_header(list(content))


def _are_pairs(content: Any, columns: Columns) -> bool:
    """Whether it is a list such as `- BOM: Bill of materials` or `- [BOM, Bill of materials]`."""

    def is_pair(item: Any) -> bool:
        match item:
            case [str(), str(sense)]:
                return not columns.knows(sense)
            case dict() if len(item) == 1:
                return str(*item).isupper() or not replace(columns, less_sure={}).knows(*item)
        return False

    return isinstance(content, list) and any(content) and all(map(is_pair, filter(None, content)))


def _mapping_entries(senses: Mapping[str, Any], source: object) -> list[Entry]:
    if not senses:
        raise BenchmarkError(f"{source}: expected at least one acronym, got none.")
    return [
        Entry(f"{source}, under {acronym!r}", {"acronym": acronym, "sense": _without_count(sense)})
        for acronym, listed in senses.items()
        for sense in (listed or [None] if isinstance(listed, list | tuple) else [listed])
    ]


def _without_count(sense: Any) -> Any:
    match sense:
        case [str(text), count] if str(count).replace(".", "").isdecimal():
            return text
    return sense


def _collected(entries: list[Entry], source: object) -> dict[str, list[str]]:
    whole = [entry for entry in entries if entry.has("acronym") and entry.has("sense")]
    blank = len(entries) - len(whole)
    is_few = bool(whole) and blank <= max(MOST_BLANK_SHARE * len(entries), 1)
    senses: dict[str, dict[str, None]] = {}
    spellings: dict[str, str] = {}
    for entry in whole if is_few else entries:
        acronym, listed = entry.text("acronym").strip(), entry.values.get("sense")
        for each in listed if isinstance(listed, list) and listed else [listed]:
            sense = Entry(entry.where, {"sense": _without_count(each)}).text("sense").strip()
            if len(sense) > MAX_SENSE_CHARACTERS:
                raise entry.fault(
                    f"expected at most {MAX_SENSE_CHARACTERS:,} characters in a sense."
                )
            spelling = spellings.setdefault(normalize("NFC", acronym), acronym)
            senses.setdefault(spelling, {})[sense] = None
    if blank:
        first = next(e.where for e in entries if not (e.has("acronym") and e.has("sense")))
        warn_once(
            f"{blank:,} of {len(entries):,} entries are blank, and skipped. The first: {first}."
        )
    return _within_limits(senses, source)


def _is_title(cells: list[str]) -> bool:
    """Whether a line is a title above the table. `AA,` is not: it is an entry without its sense."""
    return not any(cells[1:]) and (len(cells) == 1 or " " in cells[0] or not cells[0].isupper())


def _is_definition(lines: list[Line]) -> bool:
    """Tells the first row of a table without a header from a header that we do not know."""
    first, *rest = (cells[:2] if not any(cells[2:]) else [] for _, cells in lines)
    if not first or COLUMNS.knows(first[1]):
        return False
    if abbreviates(*first):
        return True
    fitting = sum(len(cells) == 2 and abbreviates(*cells) for cells in rest)
    if " " not in first[1] and first[1][:1].isupper() and 2 * fitting > len(rest):
        return False  # one word that does not fit, above rows that do
    capitals = sum(letter.isupper() or letter.isdigit() for letter in first[0])
    return 2 * capitals >= max(len(first[0]), 1) and " " not in first[0] and not first[1].isupper()


def _within_limits(senses: dict[str, dict[str, None]], source: object) -> dict[str, list[str]]:
    for acronym, listed in senses.items():
        if len(listed) > MAX_CANDIDATES:
            raise BenchmarkError(
                f"{source}: expected at most {MAX_CANDIDATES:,} senses for {acronym!r}, "
                f"got {len(listed):,}."
            )
    return {acronym: list(listed) for acronym, listed in senses.items()}
