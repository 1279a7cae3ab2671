"""The one way in for every file of rows: JSON, JSON Lines, YAML, or a table."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from benchmark.core.errors import BenchmarkError, warn_once
from benchmark.core.yaml_files import parse_yaml, text_only_yaml
from benchmark.data.columns import HOW_TO_NAME, Columns, Entry, noting
from benchmark.data.decoding import decode, parse_json, read_bytes
from benchmark.data.tables import (
    FORMATS,
    NoHeaderError,
    delimited_table,
    has_markdown_table,
    table_entries,
    workbook_table,
)

_JSON_START = re.compile(r"\s*(\{|\[\s*([\[{\]\"]|$))")
_OBJECT_AFTER_OBJECT = re.compile(r"\s*\{.*\}\s*\n\s*\{")
_FENCE = re.compile(r"^ {0,3}(```+|~~~+) *(\w*)[^\n]*\n(.*?) *\1[`~ ]*$", re.MULTILINE | re.DOTALL)
_LANGUAGES = (
    "",
    "csv",
    "tsv",
    "psv",
    "text",
    "txt",
    "json",
    "jsonl",
    "yaml",
    "yml",
    "markdown",
    "md",
)
_MARKDOWN = (".md", ".markdown")
_XLS_MARK = b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = {
    **dict.fromkeys((".tex", ".sty", ".bib"), "LaTeX"),
    **dict.fromkeys((".html", ".htm"), "HTML"),
    **dict.fromkeys((".xml", ".tbx"), "XML"),
    **dict.fromkeys((".doc", ".docx", ".odt", ".rtf"), "a word processor's document"),
    **dict.fromkeys((".gz", ".zip"), "an archive"),
    ".ods": "an OpenDocument spreadsheet",
    ".parquet": "Parquet",
    ".pdf": "PDF",
    ".toml": "TOML",
}


class InputFile:
    """A user's file, read once. With a list of `faults`, a damaged row is noted and left out."""

    def __init__(self, path: Path, faults: list[str] | None = None) -> None:
        self.path, self._faults = path, faults
        self._content = read_bytes(path)
        if other := _OTHER_FORMATS.get(path.suffix.lower()):
            raise BenchmarkError(f"{path} is {other}. adbench reads {FORMATS}.")
        if self._content.startswith(_XLS_MARK):
            raise BenchmarkError(f"{path}: an old xls workbook. Save it as xlsx or CSV.")
        self._is_workbook = self._content.startswith(b"PK\x03\x04")
        self._text = "" if self._is_workbook else decode(self._content, path)
        self._suffix = path.suffix.lower()
        if self._suffix in (*_MARKDOWN, ".txt", ".json") or self._text.lstrip().startswith(
            ("```", "~~~")
        ):
            self._take_fenced_block()
        self.headings: dict[str, str] = {}
        """After `entries`: the heading that each column was read from."""
        self.all_headings: list[str] = []

    def _take_fenced_block(self) -> None:
        """Data in a Markdown code fence is read as a file of the fence's language would be."""
        blocks = [found for found in _FENCE.finditer(self._text) if found[2].lower() in _LANGUAGES]
        if not blocks or has_markdown_table(_FENCE.sub("", self._text)):
            return
        if len(blocks) > 1:
            raise BenchmarkError(f"{self.path}: {len(blocks)} code fences may hold data. Keep one.")
        # Empty lines stand for what came before, so that messages give the file's own numbers.
        self._text = "\n" * self._text.count("\n", 0, blocks[0].start(3)) + blocks[0][3]
        self._suffix = f".{blocks[0][2].lower()}"

    @cached_property
    def json(self) -> Any:
        """The parsed content if the file is one JSON value or YAML document, else None.

        A list of rows may be wrapped in one key.
        """
        suffix = self._suffix
        content: Any = None
        is_json = _JSON_START.match(self._text) or suffix == ".json"
        if suffix in (".yaml", ".yml"):
            content = parse_yaml(self._text, self.path, text_only_yaml())
        elif is_json and self._text.strip() and not _OBJECT_AFTER_OBJECT.match(self._text):
            content = parse_json(self._text, self.path)
        values = list(content.values()) if isinstance(content, dict) else []
        lists = [value for value in values if isinstance(value, list | dict)]
        match lists:
            case [[dict(), *_]]:
                if others := [key for key, value in content.items() if value is not lists[0]]:
                    warn_once(f"{self.path}: only its list is read, not {', '.join(others):.100}.")
                return lists[0]
            case [dict(inner)] if len(values) == 1 and not any(
                str(v).isdecimal() for v in inner.values()
            ):
                return lists[0]
        return content

    @property
    def is_plain_table(self) -> bool:
        """Whether the file is a table that may lack a header: not JSON, YAML or Markdown."""
        is_markdown = self._suffix in _MARKDOWN
        return not (is_markdown or self.json is not None or _OBJECT_AFTER_OBJECT.match(self._text))

    def entries(self, columns: Columns) -> list[Entry]:
        if self.json is not None:
            objects = self.json if isinstance(self.json, list) else [self.json]
            entries = self._from_objects(enumerate(objects, 1), columns)
        elif _OBJECT_AFTER_OBJECT.match(self._text):
            lines = ((n, line) for n, line in enumerate(self._text.split("\n"), 1) if line.strip())
            parsed = []
            for number, line in lines:
                with noting(self._faults):
                    parsed.append((number, parse_json(line, self.path, number)))
            entries = self._from_objects(parsed, columns)
        else:
            if self._is_workbook:
                table = workbook_table(self._content, self.path, columns)
            else:
                table = delimited_table(self._text, self.path, columns)
            entries = table_entries(table, self.path, columns, self._faults)
            self._note_headings(table[0][1], columns)
        if not entries and not self._faults:
            raise BenchmarkError(f"{self.path}: expected at least one row, got none.")
        return entries

    def _note_headings(self, found: Sequence[str], columns: Columns) -> None:
        self.all_headings = list(found)
        self.headings = {name: found[place] for name, place in columns.places(found, "").items()}
        read = list(self.headings.values())
        if (
            "description" in map(str.casefold, read)
            and not columns.named
            and set(found) - {"", *read}
        ):
            warn_once(
                f"{self.path}: of {', '.join(found)}, {' and '.join(read)} are read. {HOW_TO_NAME}"
            )

    def _from_objects(self, objects: Iterable[tuple[int, Any]], columns: Columns) -> list[Entry]:
        entries = []
        known: dict[tuple[str, ...], dict[str, int]] = {}
        for number, content in objects:
            where = f"{self.path}, row {number}"
            if not isinstance(content, dict):
                with noting(self._faults):
                    raise BenchmarkError(f"{where}: expected an object, got {content!r:.60}.")
                continue
            keys = tuple(content)
            if keys not in known:
                known[keys] = columns.places(keys, where)
            values = {column: content[keys[place]] for column, place in known[keys].items()}
            read = known[keys].values()
            others = {key: content[key] for place, key in enumerate(keys) if place not in read}
            entries.append(Entry(where, values, others))
        if known:
            if not (header := next(filter(columns.is_header, known), None)):
                raise NoHeaderError(self.path, columns, [(1, list(next(iter(known))))])
            self._note_headings(header, columns)
        return entries


def unique_ids(entries: list[Entry]) -> list[str]:
    return list(with_ids(entries))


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
