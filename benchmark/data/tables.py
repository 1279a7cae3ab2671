"""Rows from CSV, TSV and xlsx. Every cell is text, so `NA` and `1E5` stay acronyms."""

import csv
import io
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from benchmark.core.errors import BenchmarkError, first_line
from benchmark.data.columns import Columns, Entry
from benchmark.data.decoding import check_size
from benchmark.data.limits import MAX_FILE_BYTES

Line = tuple[int, list[str]]
DELIMITERS = "\t,;|"
LINES_SEARCHED_FOR_HEADER = 30

csv.field_size_limit(MAX_FILE_BYTES)


class NoHeaderError(BenchmarkError):
    """No row names the required columns. `lines` is the likeliest reading of the file."""

    def __init__(self, path: Path, columns: Columns, lines: list[Line]) -> None:
        got = ", ".join(lines[0][1]) if lines else "an empty file"
        super().__init__(f"{path}: expected a header with the columns {columns}. Got: {got:.100}")
        self.lines = lines


def delimited_entries(text: str, path: Path, columns: Columns) -> list[Entry]:
    """The delimiter is the one under which some early line is a header."""
    lines = text.split("\n")
    for skipped, line in enumerate(lines[:LINES_SEARCHED_FOR_HEADER]):
        for delimiter in DELIMITERS:
            if columns.is_header(next(csv.reader([line], delimiter=delimiter), [])):
                return _entries(_parse(lines, skipped, delimiter, path), path, columns)
    early = lines[:LINES_SEARCHED_FOR_HEADER]
    delimiter = max(DELIMITERS, key=lambda each: sum(line.count(each) == 1 for line in early))
    raise NoHeaderError(path, columns, _parse(lines, 0, delimiter, path))


def workbook_entries(content: bytes, path: Path, columns: Columns) -> list[Entry]:
    """From the one sheet that has a header."""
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
    return _entries(next(iter(tables.values())), path, columns)


def _parse(lines: list[str], skipped: int, delimiter: str, path: Path) -> list[Line]:
    body = (line + "\n" for line in islice(lines, skipped, None))
    reader = csv.reader(body, delimiter=delimiter, strict=True, skipinitialspace=True)
    rows: list[Line] = []
    number = skipped + 1
    try:
        for cells in reader:
            rows.append((number, cells))
            number = skipped + reader.line_num + 1
    except csv.Error as error:
        if bare := _unquoted_tsv(lines, skipped, delimiter):
            return bare
        raise BenchmarkError(
            f"{path}, row {number}: {error}. A quotation mark is not closed, or the file is "
            "cut short."
        ) from None
    swallowed_rows = any("\n" in cell and "\t" in cell for _, cells in rows for cell in cells)
    bare = _unquoted_tsv(lines, skipped, delimiter) if swallowed_rows else []
    return bare or list(_without_blanks(rows))


def _unquoted_tsv(lines: list[str], skipped: int, delimiter: str) -> list[Line]:
    """In TSV that no spreadsheet wrote, a line is a row, and a quotation mark is only text."""
    rows = [(n, line.split("\t")) for n, line in enumerate(lines, 1) if n > skipped and line]
    is_table = delimiter == "\t" and len({len(cells) for _, cells in rows}) == 1
    return list(_without_blanks(rows)) if is_table else []


def _sheets(content: bytes, path: Path) -> dict[str, list[Line]]:
    import openpyxl

    try:
        check_size(sum(m.file_size for m in zipfile.ZipFile(io.BytesIO(content)).infolist()), path)
        workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        sheets = {}
        for sheet in workbook.worksheets:
            sheet.reset_dimensions()  # some writers state a wrong size, which would drop rows
            rows = enumerate(sheet.iter_rows(values_only=True), 1)
            cells = ((n, ["" if cell is None else str(cell) for cell in row]) for n, row in rows)
            sheets[sheet.title] = list(_without_blanks(cells))
    except BenchmarkError:
        raise
    except Exception as error:  # zipfile, the XML parser and openpyxl share no base
        raise BenchmarkError(
            f"{path}: not a whole xlsx workbook ({first_line(error)}). Save it again."
        ) from None
    return sheets


def _without_blanks(lines: Iterable[Line]) -> Iterator[Line]:
    for number, cells in lines:
        if any(stripped := [cell.strip() for cell in cells]):
            yield number, stripped


def _entries(lines: list[Line], path: Path, columns: Columns) -> list[Entry]:
    (header_number, headings), *rows = lines
    places = columns.places(headings, f"{path}, row {header_number}")
    width = max(place for place, heading in enumerate(headings) if heading) + 1
    entries = []
    for number, cells in rows:
        values = {
            name: cells[place] if place < len(cells) else "" for name, place in places.items()
        }
        entry = Entry(f"{path}, row {number}", values)
        if any(cells[width:]):
            raise entry.fault(
                f"expected {width} cells, got {len(cells)}. Quote text that holds the delimiter."
            )
        if cells[:width] == headings[:width]:
            raise entry.fault("the header stands here again. Remove it.")
        entries.append(entry)
    return entries
