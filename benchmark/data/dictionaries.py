"""Reading a dictionary: `{acronym: [sense, ...]}` in JSON, or a table of two columns."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import dropwhile
from pathlib import Path
from typing import Any
from unicodedata import normalize

from benchmark.core.errors import BenchmarkError, warn_once
from benchmark.core.prepared import Row
from benchmark.data.columns import Columns, Entry, Named, column_of
from benchmark.data.entries import InputFile
from benchmark.data.limits import MAX_CANDIDATES, MAX_SENSE_CHARACTERS
from benchmark.data.senses import abbreviates

Senses = dict[str, list[str]]
COLUMNS = Columns(["acronym", "sense"])
MOST_BLANK_SHARE = 0.05
_COUNT = re.compile(r"\['?[\d.]+'?\]")
_TITLES = ("acronyms", "abbreviations", "glossary", "dictionary", "terms", "entries")


def read_dictionary(path: Path, named: Named | None = None, *, insists: bool = True) -> Senses:
    """Senses keep their order and spelling. Without `insists`, `named` may be another file's."""
    return _collected(dictionary_entries(path, COLUMNS.with_names(named, insists=insists)), path)


def checked_dictionary(given: Mapping[str, Any]) -> Senses:
    return _collected(_pair_entries(given.items(), "dictionary"), "dictionary")


def dictionary_from_labels(rows: Iterable[Row], path: Path) -> Senses:
    """A dictionary of the rows' labels, in alphabetical order, which hides how common each is."""
    pairs = [(acronym, [label]) for acronym, label in sorted({(r.acronym, r.label) for r in rows})]
    return _collected(_pair_entries(pairs, path), path) if pairs else {}


def dictionary_entries(path: Path, columns: Columns = COLUMNS) -> list[Entry]:
    """An entry for each sense, which may be blank."""
    content = (file := InputFile(path)).json
    if isinstance(content, dict) and [*content] in ([title] for title in _TITLES):
        (content,) = content.values()
    if isinstance(content, dict) and not {"acronym", "sense"} <= {column_of(x, 0) for x in content}:
        return _pair_entries(content.items(), path)
    if isinstance(content, list) and all(pairs := [_as_pair(item) for item in content if item]):
        return _pair_entries(filter(None, pairs), path)
    may_lack_header = file.is_table and not (columns.insists and columns.named)
    rows = _headless(file) if may_lack_header and not file.has_header(columns) else []
    return [each for row in rows or file.entries(columns) for each in _senses(row, file.is_table)]


def _as_pair(item: Any) -> tuple[str, Any] | None:
    match item:
        case [str(acronym), str(sense)] if not COLUMNS.matches([sense]):
            return acronym, sense
        case dict() if len(item) == 1 and (str(*item).isupper() or not COLUMNS.matches([*item])):
            return item.copy().popitem()
    return None


def _pair_entries(pairs: Iterable[tuple[str, Any]], source: object) -> list[Entry]:
    rows = [Entry(f"{source}, under {name!r}", {"acronym": name, "sense": x}) for name, x in pairs]
    if not rows:
        raise BenchmarkError(f"{source}: expected at least one acronym, got none.")
    return [each for row in rows for each in _senses(row, is_typed=True)]


def _headless(file: InputFile) -> list[Entry]:
    """The rows of two cells under any titles, unless the first may be an unknown header."""
    lines = [*dropwhile(lambda x: not any(x[1][1:]) and not x[1][0].isupper(), file.table(COLUMNS))]
    first, *rest = [(cells + [""])[:2] for _, cells in lines] or [["", ""]]
    is_usual = 2 * sum(abbreviates(*row) for row in rest) > len(rest)
    is_a_heading = first[1].isupper() or (is_usual and first[1].istitle() and " " not in first[1])
    is_an_entry = abbreviates(*first) or not (is_a_heading or re.search("[a-z]{2}| |^$", first[0]))
    if not is_an_entry or COLUMNS.matches(first[1:]) or any(any(x[2:]) for _, x in lines):
        return []
    rows = ((n, zip(COLUMNS.required, cells, strict=False)) for n, cells in lines)
    return [Entry(f"{file.path}, row {number}", dict(values)) for number, values in rows]


def _senses(row: Entry, is_typed: bool) -> Iterator[Entry]:
    """The senses in a list, where each may have a count, or between the bars of one text."""
    acronym, cell = str(row.values.get("acronym")), row.values.get("sense")
    if isinstance(cell, str) and is_typed and "|" not in cell:
        if re.search(r"\n[^\s,;]*[A-Z][^\s,;a-z]+[,;\t]", cell):
            raise row.fault("a quotation mark is not closed, and its sense runs over other rows.")
        if sum(abbreviates(acronym, x) for x in re.split(r"[;,\n]| / | or ", cell)) > 1:
            remedy = "Part them with |. To keep them as one, end the cell with a |."
            raise row.fault(f"{cell!r:.80} may be several senses. {remedy}")
    listed: Any = [x for x in cell.split("|") if x.strip()] if isinstance(cell, str) else cell
    for sense in (listed or [None]) if isinstance(listed, list | tuple) else [listed]:
        has_count = isinstance(sense, list | tuple) and _COUNT.fullmatch(str([*sense[1:]]))
        yield row._replace(values=row.values | {"sense": sense[0] if has_count else sense})


def _collected(entries: list[Entry], source: object) -> Senses:
    whole = [entry for entry in entries if entry.has("acronym") and entry.has("sense")]
    blank = len(entries) - len(whole)
    if whole and 0 < blank <= max(MOST_BLANK_SHARE * len(entries), 1):
        warn_once(f"{source}: {blank:,} of {len(entries):,} entries are blank, and skipped.")
        entries = whole
    senses, spellings = dict[str, dict[str, str]](), dict[str, str]()
    for entry in entries:
        acronym, sense = entry.text("acronym").strip(), entry.text("sense").strip()
        own = senses.setdefault(spellings.setdefault(normalize("NFC", acronym), acronym), {})
        own.setdefault(normalize("NFC", sense), sense)
        if len(sense) > MAX_SENSE_CHARACTERS:
            raise entry.fault(f"expected at most {MAX_SENSE_CHARACTERS:,} characters in a sense.")
        if len(own) > MAX_CANDIDATES:
            raise entry.fault(f"expected at most {MAX_CANDIDATES:,} senses for {acronym!r}.")
    return {acronym: list(listed.values()) for acronym, listed in senses.items()}
