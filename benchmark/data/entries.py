"""The one way in for every file of rows: JSON, JSON Lines, CSV, TSV or xlsx, told by content."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from benchmark.core.errors import BenchmarkError
from benchmark.data.columns import Columns, Entry
from benchmark.data.decoding import decode, parse_json, read_bytes
from benchmark.data.tables import delimited_entries, workbook_entries

_JSON_START = re.compile(r"\s*(\{|\[\s*([\[{\]\"]|$))")
_OBJECT_AFTER_OBJECT = re.compile(r"\s*\{.*\}\s*\n\s*\{")
_XLS_MARK = b"\xd0\xcf\x11\xe0"


class InputFile:
    """A user's file, read once."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._content = read_bytes(path)
        if self._content.startswith(_XLS_MARK):
            raise BenchmarkError(f"{path}: an old xls workbook. Save it as xlsx or CSV.")
        self._is_workbook = self._content.startswith(b"PK\x03\x04")
        self._text = "" if self._is_workbook else decode(self._content, path)

    @cached_property
    def json(self) -> Any:
        """The parsed content if the file is one JSON value, else None."""
        is_json = _JSON_START.match(self._text) or self.path.suffix.lower() == ".json"
        if is_json and self._text.strip() and not _OBJECT_AFTER_OBJECT.match(self._text):
            return parse_json(self._text, self.path)
        return None

    def entries(self, columns: Columns) -> list[Entry]:
        if self._is_workbook:
            entries = workbook_entries(self._content, self.path, columns)
        elif self.json is not None:
            objects = self.json if isinstance(self.json, list) else [self.json]
            entries = self._from_objects(enumerate(objects, 1), columns)
        elif _OBJECT_AFTER_OBJECT.match(self._text):
            lines = ((n, line) for n, line in enumerate(self._text.split("\n"), 1) if line.strip())
            parsed = ((n, parse_json(line, self.path, n)) for n, line in lines)
            entries = self._from_objects(parsed, columns)
        else:
            entries = delimited_entries(self._text, self.path, columns)
        if not entries:
            raise BenchmarkError(f"{self.path}: expected at least one row, got none.")
        return entries

    def _from_objects(self, objects: Iterable[tuple[int, Any]], columns: Columns) -> list[Entry]:
        entries = []
        known: dict[tuple[str, ...], dict[str, int]] = {}
        for number, content in objects:
            where = f"{self.path}, row {number}"
            if not isinstance(content, dict):
                raise BenchmarkError(f"{where}: expected an object, got {content!r:.60}.")
            keys = tuple(content)
            if keys not in known:
                known[keys] = columns.places(keys, where)
            values = {column: content[keys[place]] for column, place in known[keys].items()}
            entries.append(Entry(where, values))
        return entries


def unique_ids(entries: list[Entry]) -> list[str]:
    """Each row's id. A file without any gets `row-1`, `row-2` and so on."""
    if not any("id" in entry.values for entry in entries):
        return [f"row-{number}" for number in range(1, len(entries) + 1)]
    first_use: dict[str, Entry] = {}
    for entry in entries:
        name = entry.text("id").strip()
        if first_use.setdefault(name, entry) is not entry:
            raise entry.fault(f"the id {name!r} is also that of {first_use[name].where}.")
    return list(first_use)
