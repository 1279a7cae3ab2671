"""Rows from CSV, TSV, Markdown and xlsx. Every cell is text, so `NA` and `1E5` stay acronyms."""

import csv
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import IO

from benchmark.core.errors import BenchmarkError, first_line
from benchmark.data.columns import Columns
from benchmark.data.decoding import check_size, lines_of
from benchmark.data.limits import MAX_FILE_BYTES

Line = tuple[int, list[str]]  # A row has its number and its cells.
Lines = Iterator[Line]
DELIMITERS, LINES_SEARCHED_FOR_HEADER = "\t,;|", 30
_QUOTED = r'"(?:[^"]++|"")*+"'
_RULE = re.compile(r"(?=.*\|)[\s|:]*+-[\s|:-]*")

csv.field_size_limit(MAX_FILE_BYTES)


def text_table(head: list[str], rest: Iterable[str], path: Path, columns: Columns) -> Lines:
    """The table from its header on; without one, the likeliest reading. `head` decides the form."""
    tables = markdown_tables(head)
    blank = next((place for place, line in enumerate(head) if line), 0)
    early = head[: blank + LINES_SEARCHED_FOR_HEADER]
    # A header above the first Markdown table makes that table a part of some cell.
    for skipped, line in enumerate(early[: tables[0][0][0] - 1] if tables else early):
        # In `acronym,<tab>sense` the comma parts the cells, and the tab only aligns them.
        marks = DELIMITERS[1:] if re.search("[,;]\t", line) else DELIMITERS
        for delimiter in sorted(marks, key=lambda mark: mark not in line):
            if columns.is_header(_cells(line, delimiter)):
                return _filled(_rows(head[skipped:], rest, skipped, delimiter, path))
    if tables:
        return _filled(_joined(markdown_tables([*head, *rest]), path, columns))
    widths = Counter((mark, len(_cells(line, mark))) for mark in DELIMITERS for line in early)
    delimiter, _ = max(widths, key=lambda x: (x[1] > 1, widths[x], x[1] == 2), default=(",", 0))
    return _filled(_rows(head, rest, 0, delimiter, path))


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter), [])


def _rows(head: list[str], rest: Iterable[str], done: int, delimiter: str, path: Path) -> Lines:
    mark, record = re.escape(delimiter), list[str]()
    spaced = re.compile(rf"(?<![^{mark}])[^\S{mark}]*+({_QUOTED})[^\S{mark}]*+(?![^{mark}])")
    is_bare = delimiter == "\t" and _is_bare_tsv(head)

    def lines() -> Iterator[str]:
        for line in chain(head, rest):
            # Python's reader refuses a space after a quoted cell.
            is_whole = '"' in line and not (is_bare or record or line.count('"') % 2)
            record.append(spaced.sub(r"\1", line) if is_whole else line)
            yield record[-1] + "\n"

    quoting = csv.QUOTE_NONE if is_bare else csv.QUOTE_MINIMAL
    options = {"delimiter": delimiter, "quoting": quoting, "skipinitialspace": True, "strict": True}
    try:
        for cells in csv.reader(lines(), **options):  # type: ignore[arg-type]
            # A delimiter that a space follows counts as prose.
            widths = {len(re.split(f"{mark}(?! )", x)) for x in record if x} if record[1:] else None
            if len(cells) > 1 and widths == {len(cells)}:
                raise csv.Error(f"one cell runs over {len(record)} whole rows")
            yield done + 1, cells
            done += len(record)
            record.clear()
    except csv.Error as error:
        cause = "A quotation mark is not closed or not doubled, or the file is cut short."
        raise BenchmarkError(f"{path}, row {done + 1}: {error}. {cause}") from None


def _is_bare_tsv(lines: list[str]) -> bool:
    """Whether this is TSV that no spreadsheet wrote, in which a quotation mark is only text."""
    rows = [line.split("\t") for line in lines if line]
    opened = [cell.rstrip() for row in rows for cell in row if cell.startswith('"')]
    if not any(row[1:] for row in rows) and any(re.fullmatch(_QUOTED, f'{x}"') for x in opened):
        return False  # In a file of one column, equal widths do not show that no cell runs on.
    return len(set(map(len, rows))) == 1 and not all(re.fullmatch(_QUOTED, x) for x in opened)


def markdown_tables(lines: Sequence[str]) -> list[list[Line]]:
    def cells(line: str) -> list[str]:
        parts = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line.strip()))
        return [re.sub(r"^(\*\*|`)(.+)\1$", r"\2", x.strip()).replace("\\|", "|") for x in parts]

    tables, is_open = list[list[Line]](), False
    rows = zip(["", *lines], lines, [*lines[1:], ""], strict=False)
    for number, (before, line, after) in enumerate(rows, 1):
        if "|" in line and _RULE.fullmatch(after) and not (is_open and before.strip()):
            tables.append([(number, cells(line))])
            is_open = True
        elif line.strip():  # After a blank line, only a row that starts with a bar goes on.
            is_open &= "|" in line if before.strip() else line.lstrip().startswith("|")
            if is_open and not _RULE.fullmatch(line):
                tables[-1].append((number, cells(line)))
    return tables


def _joined(tables: list[list[Line]], path: Path, columns: Columns) -> list[Line]:
    """All Markdown tables with the header, as one. A glossary often has one for each letter."""
    if not (wanted := [table for table in tables if columns.is_header(table[0][1])]):
        return tables[0][:1]
    for number, headings in (table[0] for table in tables):
        if columns.matches(headings) and headings != wanted[0][0][1]:
            raise BenchmarkError(f"{path}, row {number}: this table has other headings.")
    return [wanted[0][0], *(row for table in wanted for row in table[1:])]


def workbook_table(stream: IO[bytes], path: Path, columns: Columns) -> Lines:
    """The one sheet that has a header, from there on; without one, the first sheet."""
    import openpyxl
    from openpyxl.utils.escape import unescape

    def text(cell: object) -> str:
        return "" if cell is None else "\n".join(lines_of([unescape(str(cell))]))

    try:
        check_size(sum(member.file_size for member in zipfile.ZipFile(stream).infolist()), path)
        sheets = {}
        for sheet in openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # Some writers state a wrong size, which would drop rows.
            rows = enumerate(sheet.iter_rows(values_only=True), 1)
            sheets[sheet.title] = list(_filled((n, list(map(text, row))) for n, row in rows))
    except Exception as error:  # zipfile, the XML parser and openpyxl share no base.
        cause = f"{path}: not a whole xlsx workbook ({first_line(error)}). Save it again."
        raise error if isinstance(error, BenchmarkError) else BenchmarkError(cause) from None
    tables = {
        title: lines[place:]
        for title, lines in sheets.items()
        for place in reversed(range(min(len(lines), LINES_SEARCHED_FOR_HEADER)))
        if columns.is_header(lines[place][1])
    }
    if len(tables) > 1:
        raise BenchmarkError(f"{path}: the sheets {', '.join(tables)} all hold data. Keep one.")
    return iter(next(iter((tables or sheets).values()), []))


def _filled(lines: Iterable[Line]) -> Lines:
    for number, cells in lines:
        if any(stripped := [cell.strip() for cell in cells]):
            yield number, stripped
