"""The documents in text files, tables and folders, one at a time."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from pathlib import Path

from benchmark.core.errors import noting
from benchmark.data.columns import Columns, Entry, Named
from benchmark.data.decoding import lines_of, opened, read_chunks
from benchmark.data.entries import InputFile, format_of

TABLES = (".csv", ".tsv", ".psv", ".xlsx", ".json", ".jsonl", ".ndjson", ".yaml", ".yml")
_LINES_AHEAD = 2_000
Document = tuple[str, Iterable[str]]
"""A name, and the text in pieces."""


def documents_in(file: Path, named: Named, faults: list[str]) -> Iterator[Document]:
    """A text file is one document. So is a table's row, or a run of rows with one `document`."""
    if format_of(file) not in TABLES and not _is_a_markdown_table(file):
        yield str(file), _text(file)
        return
    columns = Columns(["text"], ["document"]).with_names(named, insists=False)
    rows = InputFile(file, faults, _LINES_AHEAD).stream(columns)
    for name, own in groupby(rows, _name):
        yield name, _texts(own, faults)


def _name(row: Entry) -> str:
    return str(row.values["document"]).strip() if row.has("document") else row.where


def _text(file: Path) -> Iterator[str]:
    with opened(file) as stream:
        yield from read_chunks(stream, file)


def _texts(rows: Iterable[Entry], faults: list[str]) -> Iterator[str]:
    for row in (row for row in rows if row.has("text")):
        with noting(faults):
            cell = row.values["text"]
            yield (
                " ".join(map(str, cell)) if isinstance(cell, list) else row.text("text")
            ) + "\n\n"


def _is_a_markdown_table(file: Path) -> bool:
    lines = islice(filter(None, lines_of(_text(file))), 1)
    return format_of(file) in (".md", ".markdown") and any(x.startswith("|") for x in lines)
