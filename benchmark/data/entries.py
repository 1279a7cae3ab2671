"""The one way in for every file of rows: JSON, JSON Lines, YAML, or a table."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from io import BytesIO
from itertools import chain, islice
from pathlib import Path
from typing import Any

from benchmark.core.errors import BenchmarkError, noting, warn_once
from benchmark.core.yaml_files import parse_yaml, text_only_yaml
from benchmark.data import tables
from benchmark.data.columns import HOW_TO_NAME, Columns, Entry
from benchmark.data.decoding import lines_of, opened, parse_json, read_chunks

FORMATS = "adbench reads CSV, TSV, xlsx, JSON, JSON Lines, YAML and Markdown tables, gzipped too."
_QUOTE = "Quote text that holds the delimiter."
_OTHER_FORMATS = r"\.(tex|sty|bib|html?|xml|tbx|docx?|odt|rtf|zip|xls|ods|parquet|pdf|toml)"
_FENCE = re.compile(r"(?ms)^ {0,3}(```+|~~~+) *(\w*)[^\n]*\n(.*?) *\1[`~ ]*$")
_OF_DATA = re.compile("(?i)|[ctp]sv|te?xt|jsonl?|ya?ml|markdown|md")


def format_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


class InputFile:
    """A user's file. With a list of `faults`, a damaged row is noted and left out.

    With `ahead`, so many lines decide its form, and the rest can be read once, as they are needed.
    """

    def __init__(self, path: Path, faults: list[str] | None = None, ahead: int | None = None):
        self.path, self._faults, self._format = path, faults, format_of(path)
        if re.fullmatch(_OTHER_FORMATS, self._format):
            raise BenchmarkError(f"{path} is a {self._format} file. {FORMATS} Save it as .csv.")
        self._workbook, self._rest = b"", self._lines()
        self._head = list(islice(self._rest, ahead))
        text = "\n".join(self._head)
        if self._format in (".md", ".markdown", ".txt", ".json") or re.match(r"\s*(```|~~~)", text):
            text = self._unfenced(text)
        self._has_json_lines = bool(re.match(r"\s*\{.*\}\s*\n\s*\{", text))
        self._is_json = self._format == ".json" or re.match(r'\s*(\{|\[\s*([\[{\]"]|$))', text)
        self.is_table = self.json is None and not self._has_json_lines
        self.headings: dict[str, str] = {}
        """Once rows are read: the heading of each column."""

    def _fault(self, row: int, cause: str) -> BenchmarkError:
        return BenchmarkError(f"{self.path}, row {row}: {cause}")

    def _lines(self) -> Iterator[str]:
        with opened(self.path) as stream:
            self._workbook = stream.read() if stream.peek(4).startswith(b"PK\x03\x04") else b""
            yield from lines_of(read_chunks(stream, self.path))

    def _unfenced(self, text: str) -> str:
        """Data in a Markdown code fence is read as a file of the fence's language would be."""
        blocks = [found for found in _FENCE.finditer(text) if _OF_DATA.fullmatch(found[2])]
        if len(blocks) > 1:
            raise BenchmarkError(f"{self.path}: {len(blocks)} code fences may hold data. Keep one.")
        if blocks and not tables.markdown_tables(_FENCE.sub("", text).split("\n")):
            # Empty lines stand for what came before, so that messages give the file's own numbers.
            text = "\n" * text.count("\n", 0, blocks[0].start(3)) + blocks[0][3]
            self._head, self._format = text.split("\n"), f".{blocks[0][2].lower()}"
        return text

    @cached_property
    def json(self) -> Any:
        """The content of one JSON value or YAML document, which may be wrapped in one key."""
        if self._format in (".yaml", ".yml"):
            content = parse_yaml("\n".join([*self._head, *self._rest]), self.path, text_only_yaml())
        elif self._is_json and any(self._head) and not self._has_json_lines:
            content = parse_json("\n".join([*self._head, *self._rest]), self.path)
        else:
            return None
        values = list(content.values()) if isinstance(content, dict) else []
        match [value for value in values if isinstance(value, list | dict)]:
            case [[dict(), *_] as rows]:
                if others := [key for key, value in content.items() if value is not rows]:
                    warn_once(f"{self.path}: only its list is read, not {', '.join(others):.100}.")
                return rows
            case [dict(inner)] if not values[1:] and int not in map(type, inner.values()):
                return inner
        return content

    def table(self, columns: Columns) -> Iterator[tables.Line]:
        if self._workbook:
            return tables.workbook_table(BytesIO(self._workbook), self.path, columns)
        return tables.text_table(self._head, self._rest, self.path, columns)

    def has_header(self, columns: Columns) -> bool:
        rows: Iterator[Any] = self.table(columns) if self.is_table else self._objects()
        return columns.is_header(next(rows, (0, []))[1])

    def entries(self, columns: Columns) -> list[Entry]:
        if not (entries := list(self.stream(columns))) and not self._faults:
            raise BenchmarkError(f"{self.path}: expected at least one row, got none.")
        return entries

    def stream(self, columns: Columns) -> Iterator[Entry]:
        places, first = cache(lambda headings: columns.places(headings, str(self.path))), None
        for number, headings, cells in self._cells(columns) if self.is_table else self._objects():
            read, first = places(headings), first or headings
            if not self.headings and columns.is_header(headings):
                self.headings = {column: headings[place] for column, place in read.items()}
            values = {column: cells[place] for column, place in read.items()}
            others = {h: cells[p] for p, h in enumerate(headings) if p not in read.values()}
            yield Entry(f"{self.path}, row {number}", values, others)
        if first is not None and not self.headings:
            raise self._no_header(columns, [first])

    def _objects(self) -> Iterator[tuple[int, tuple[str, ...], list[Any]]]:
        rows = self.json if isinstance(self.json, list) else [self.json]
        lines = chain(self._head, self._rest)
        for number, row in enumerate(lines if self._has_json_lines else rows, 1):
            with noting(self._faults):
                if self._has_json_lines and not row.strip():
                    continue
                found = parse_json(row, self.path, number) if self._has_json_lines else row
                if not isinstance(found, dict):
                    raise self._fault(number, f"expected an object, got {found!r:.60}.")
                yield number, tuple(found), list(found.values())

    def _cells(self, columns: Columns) -> Iterator[tuple[int, tuple[str, ...], list[Any]]]:
        first, header = next(lines := self.table(columns), (0, []))
        if not columns.is_header(header):
            early = islice(lines, tables.LINES_SEARCHED_FOR_HEADER)
            raise self._no_header(columns, [header, *(cells for _, cells in early)])
        columns.places(header, f"{self.path}, row {first}")
        width = max(place for place, heading in enumerate(header) if heading) + 1
        for number, cells in lines:
            with noting(self._faults):
                if any(cells[width:]):
                    raise self._fault(number, f"expected {width} cells, got {len(cells)}. {_QUOTE}")
                if cells[:width] == header[:width]:
                    raise self._fault(number, "the header stands here again. Remove it.")
                yield number, tuple(header[:width]), cells + [""] * (width - len(cells))

    def _no_header(self, columns: Columns, rows: Iterable[Sequence[str]]) -> BenchmarkError:
        best = max(rows, key=lambda row: (len(columns.matches(row)), sum(map(bool, row)) > 1))
        remedy = HOW_TO_NAME if best[1:] else FORMATS
        got = f"Got: {', '.join(best) or 'an empty file':.200}. {remedy}"
        return BenchmarkError(f"{self.path}: expected a header with the columns {columns}. {got}")


def with_ids(entries: list[Entry], faults: list[str] | None = None) -> dict[str, Entry]:
    """The rows by their ids. A file without any gets `row-1`, `row-2` and so on."""
    if not any("id" in entry.values for entry in entries):
        return {f"row-{number}": entry for number, entry in enumerate(entries, 1)}
    first_use: dict[str, Entry] = {}
    for entry in entries:
        with noting(faults):
            name = entry.text("id").strip()
            if first_use.setdefault(name, entry) is not entry:
                raise entry.fault(f"the id {name!r} is also that of {first_use[name].where}.")
    return first_use
