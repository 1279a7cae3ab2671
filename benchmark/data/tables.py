"""Rows from CSV, TSV, Markdown and xlsx. Every cell is text, so `NA` and `1E5` stay acronyms."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path

from benchmark.core.errors import BenchmarkError, first_line
from benchmark.data.columns import HOW_TO_NAME, Columns, Entry, noting
from benchmark.data.decoding import check_size, with_plain_line_ends
from benchmark.data.limits import MAX_FILE_BYTES

Line = tuple[int, list[str]]
DELIMITERS = "\t,;|"
LINES_SEARCHED_FOR_HEADER = 30
FORMATS = "CSV, TSV, xlsx, JSON, JSON Lines, YAML and Markdown tables, so save it as .csv"
_QUOTED_CELL = re.compile(r'"([^"]|"")*"')
_RULE = re.compile(r"[\s|:]*-[\s|:-]*")
_EMPHASIS = re.compile(r"^(\*\*|`)(.+)\1$")

csv.field_size_limit(MAX_FILE_BYTES)


class NoHeaderError(BenchmarkError):
    """No row names the required columns. `lines` is the likeliest reading of the file."""

    def __init__(self, path: Path, columns: Columns, lines: list[Line]) -> None:
        early = [cells for _, cells in lines[:LINES_SEARCHED_FOR_HEADER]]
        first = max(
            early, key=lambda x: (sum(map(columns.knows, x)), sum(map(bool, x)) > 1), default=[]
        )
        got = ", ".join(first) or "an empty file"
        remedy = HOW_TO_NAME if len(first) > 1 else f"adbench reads {FORMATS}."
        super().__init__(
            f"{path}: expected a header with the columns {columns}. Got: {got:.200}. {remedy}"
        )
        self.lines = lines


def delimited_entries(text: str, path: Path, columns: Columns) -> list[Entry]:
    """The rows of a CSV or TSV text. It is kept for code written for version 0.1."""
    return table_entries(delimited_table(text, path, columns), path, columns)


def workbook_entries(content: bytes, path: Path, columns: Columns) -> list[Entry]:
    """The rows of a workbook. It is kept for code written for version 0.1."""
    return table_entries(workbook_table(content, path, columns), path, columns)


def delimited_table(text: str, path: Path, columns: Columns) -> list[Line]:
    """The table, from its header on. Its delimiter is one that makes an early line a header."""
    lines = text.split("\n")
    tables = _markdown_tables(lines)
    blank = next((place for place, line in enumerate(lines) if line), 0)
    early = lines[: blank + LINES_SEARCHED_FOR_HEADER]
    # A header above the first Markdown table makes that table a part of some cell.
    for skipped, line in enumerate(early[: tables[0][0][0] - 1] if tables else early):
        # In `acronym,<tab>sense` the comma parts the cells, and the tab only aligns them.
        for delimiter in DELIMITERS[1:] if re.search("[,;]\t", line) else DELIMITERS:
            if columns.is_header(next(csv.reader([line], delimiter=delimiter), [])):
                return _parse(lines, skipped, delimiter, path)
    if tables:
        return _markdown_table(tables, path, columns)
    delimiter = max(DELIMITERS, key=lambda each: _regularity(early, each))
    raise NoHeaderError(path, columns, _parse(lines, 0, delimiter, path))


def _regularity(lines: list[str], delimiter: str) -> tuple[int, bool]:
    """How many lines the delimiter cuts into equally many cells, and whether those are two."""
    widths = (len(next(csv.reader([line], delimiter=delimiter), [])) for line in lines)
    counts = Counter(width for width in widths if width > 1)
    return max(((count, width == 2) for width, count in counts.items()), default=(0, False))


def has_markdown_table(text: str) -> bool:
    return bool(_markdown_tables(text.split("\n")))


def workbook_table(content: bytes, path: Path, columns: Columns) -> list[Line]:
    """The one sheet that has a header, from there on."""
    sheets = _sheets(content, path)
    tables = {
        title: lines[place:]
        for title, lines in sheets.items()
        for place, (_, cells) in reversed(list(enumerate(lines[:LINES_SEARCHED_FOR_HEADER])))
        if columns.is_header(cells)
    }
    if len(tables) > 1:
        raise BenchmarkError(f"{path}: the sheets {', '.join(tables)} all hold data. Keep one.")
    if not tables:
        raise NoHeaderError(path, columns, next(iter(sheets.values()), []))
    return next(iter(tables.values()))


def _parse(lines: list[str], skipped: int, delimiter: str, path: Path) -> list[Line]:
    body = lines[skipped:]
    is_bare = delimiter == "\t" and _is_bare_tsv(body)
    if not is_bare:
        body = _without_spaces_around_quotes("\n".join(body), delimiter).split("\n")
    reader = csv.reader(
        (line + "\n" for line in body),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if is_bare else csv.QUOTE_MINIMAL,
        strict=True,
        skipinitialspace=True,
    )
    rows: list[Line] = []
    done = 0
    try:
        for cells in reader:
            if _are_rows(body[done : reader.line_num], delimiter, len(cells)):
                raise csv.Error(f"one cell runs over {reader.line_num - done} whole rows")
            rows.append((skipped + done + 1, cells))
            done = reader.line_num
    except csv.Error as error:
        cause = "A quotation mark is not closed, or the file is cut short."
        if "expected after" in str(error):
            cause = "A quotation mark is not closed, or one inside a quoted cell is not doubled."
        raise BenchmarkError(f"{path}, row {skipped + done + 1}: {error}. {cause}") from None
    return list(_without_blanks(rows))


def _without_spaces_around_quotes(text: str, delimiter: str) -> str:
    """Remove spaces around a quoted cell, which Python's reader refuses or takes for text."""
    edge = rf"[{re.escape(delimiter)}\n]"
    space = rf"[^\S\n{re.escape(delimiter)}]"
    cell = rf'(?:^|(?<={edge})){space}*+("(?:[^"]++|"")*+"){space}*+(?={edge}|$)'
    return re.sub(cell, r"\1", text) if re.search(f'"{space}|{space}"', text) else text


def _is_bare_tsv(lines: list[str]) -> bool:
    """Whether this is TSV that no spreadsheet wrote, in which a quotation mark is only text."""
    rows = [line.split("\t") for line in lines if line]
    opened = (cell.rstrip() for row in rows for cell in row if cell.startswith('"'))
    return len(set(map(len, rows))) == 1 and not all(map(_QUOTED_CELL.fullmatch, opened))


def _are_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Whether a record of several lines is really several rows that an open quote swallowed.

    A delimiter that a space follows counts as prose.
    """
    mark = re.escape(delimiter) + "(?! )"
    return len(lines) > 1 < width and all(len(re.split(mark, x)) == width for x in lines if x)


def _markdown_tables(lines: list[str]) -> list[list[Line]]:
    def cells(line: str) -> list[str]:
        inner = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
        bare = (_EMPHASIS.sub(r"\2", cell.strip()) for cell in re.split(r"(?<!\\)\|", inner))
        return [cell.replace("\\|", "|") for cell in bare]

    tables = []
    for place, line in enumerate(lines):
        if place and "|" in line and "|" in lines[place - 1] and _RULE.fullmatch(line):
            body = takewhile(lambda row: "|" in row[1], enumerate(lines[place + 1 :], place + 2))
            rows = [(place, lines[place - 1]), *body]
            tables.append([(number, cells(row)) for number, row in rows])
    return tables


def _markdown_table(tables: list[list[Line]], path: Path, columns: Columns) -> list[Line]:
    """All Markdown tables with the header, as one. A glossary often has one for each letter."""
    wanted = [table for table in tables if columns.is_header(table[0][1])]
    if not wanted:
        raise NoHeaderError(path, columns, tables[0][:1])
    headers = (table[0] for table in tables if any(map(columns.knows, table[0][1])))
    if other := next((header for header in headers if header[1] != wanted[0][0][1]), None):
        raise BenchmarkError(
            f"{path}, row {other[0]}: this table has other headings than the first."
        )
    return [wanted[0][0], *_without_blanks(row for table in wanted for row in table[1:])]


def _sheets(content: bytes, path: Path) -> dict[str, list[Line]]:
    import openpyxl

    try:
        check_size(sum(m.file_size for m in zipfile.ZipFile(io.BytesIO(content)).infolist()), path)
        workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        sheets = {}
        for sheet in workbook.worksheets:
            sheet.reset_dimensions()  # some writers state a wrong size, which would drop rows
            rows = enumerate(sheet.iter_rows(values_only=True), 1)
            cells = ((n, list(map(_cell_text, row))) for n, row in rows)
            sheets[sheet.title] = list(_without_blanks(cells))
    except BenchmarkError:
        raise
    except Exception as error:  # zipfile, the XML parser and openpyxl share no base
        raise BenchmarkError(
            f"{path}: not a whole xlsx workbook ({first_line(error)}). Save it again."
        ) from None
    return sheets


def _cell_text(value: object) -> str:
    """A cell as text. A workbook writes a carriage return as `_x000D_`."""
    from openpyxl.utils.escape import unescape

    return "" if value is None else with_plain_line_ends(unescape(str(value)))


def _without_blanks(lines: Iterable[Line]) -> Iterator[Line]:
    for number, cells in lines:
        if any(stripped := [cell.strip() for cell in cells]):
            yield number, stripped


def table_entries(
    lines: list[Line], path: Path, columns: Columns, faults: list[str] | None = None
) -> list[Entry]:
    (header_number, headings), *rows = lines
    places = columns.places(headings, f"{path}, row {header_number}")
    width = max(place for place, heading in enumerate(headings) if heading) + 1
    unread = [place for place in range(width) if place not in places.values()]
    entries = []
    for number, cells in rows:
        values = {
            name: cells[place] if place < len(cells) else "" for name, place in places.items()
        }
        others = {headings[place]: cells[place] for place in unread if place < len(cells)}
        entry = Entry(f"{path}, row {number}", values, others)
        with noting(faults):
            if any(cells[width:]):
                raise entry.fault(
                    f"expected {width} cells, got {len(cells)}. Quote text that holds the "
                    "delimiter."
                )
            if cells[:width] == headings[:width]:
                raise entry.fault("the header stands here again. Remove it.")
            entries.append(entry)
    return entries
