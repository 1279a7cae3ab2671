"""`adbench mine`: from documents to the two files that `adbench add-data` takes."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path

from adbench.expanding.text import mentions
from adbench.mining.labelling import Findings
from baselines.common.watching import progress_bar
from benchmark.core.errors import BenchmarkError, noting
from benchmark.core.files import files_under, keep_out_of_git, replacing, write_json
from benchmark.data.columns import Columns, Entry, Named
from benchmark.data.decoding import lines_of, opened, read_chunks
from benchmark.data.entries import InputFile, format_of

DICTIONARY_FILE, EXAMPLES_FILE = "dictionary.json", "examples.jsonl"
TABLES = (".csv", ".tsv", ".psv", ".xlsx", ".json", ".jsonl", ".ndjson", ".yaml", ".yml")
_LINES_AHEAD = 2_000
Document = tuple[str, Iterable[str]]
"""A name, and the text in pieces."""


def mine(
    paths: Sequence[Path],
    output: Path,
    named: Named,
    min_documents: int,
    min_senses: int,
    *,
    public: bool,
) -> str:
    """Write the files, and say what they hold and what takes them."""
    if absent := [path for path in paths if not path.exists()]:
        raise BenchmarkError(f"There is no file or folder {absent[0]}.")
    if taken := [name for name in (DICTIONARY_FILE, EXAMPLES_FILE) if (output / name).exists()]:
        raise BenchmarkError(f"{output / taken[0]} exists. Move it, or choose another --output.")
    files = {file.resolve(): file for path in paths for file in files_under(path)}
    findings, documents, faults = _read(list(files.values()), named)
    dictionary, uses = findings.labelled(min_documents, min_senses)
    read = f"{documents:,} documents" + f" ({faults:,} more could not be read)" * bool(faults)
    if not dictionary:
        raise BenchmarkError(
            f"In {read}, no acronym has {min_senses} senses that {min_documents} documents define. "
            "Add documents, or lower --min-senses or --min-documents."
        )
    if not public:
        keep_out_of_git(output, DICTIONARY_FILE, EXAMPLES_FILE)
    with replacing(output / EXAMPLES_FILE) as draft, draft.open("w", encoding="utf-8") as file:
        for number, use in enumerate(uses, 1):
            fields = {name: value for name, value in use._asdict().items() if name != "offset"}
            print(json.dumps({"id": f"mined-{number}", **fields}), file=file)
    write_json(output / DICTIONARY_FILE, dictionary)
    senses = sum(map(len, dictionary.values()))
    command = f"add-data NAME --train {output / EXAMPLES_FILE}" if uses else "predict TEXT"
    return (
        f"{read} gave {len(dictionary):,} acronyms, {senses:,} senses and {len(uses):,} examples.\n"
        f"Next: `adbench {command} --dictionary {output / DICTIONARY_FILE}`."
    )


def _read(files: Sequence[Path], named: Named) -> tuple[Findings, int, int]:
    """The findings, the number of documents, and the number that could not be read."""
    findings, documents, faults = Findings(), 0, list[str]()
    with progress_bar("files", len(files)) as bar:
        for file in files:
            earlier = len(faults)
            with noting(faults):
                for name, text in documents_in(file, named, faults):
                    # Two tables may number their documents alike.
                    is_distinct = len(files) == 1 or name.startswith(str(file))
                    findings.add(name if is_distinct else f"{file}, {name}", mentions(text, {}))
                    documents += 1
                    bar.set_postfix_str(f"{documents:,} documents", refresh=False)
                    bar.update(0)
            for fault in faults[earlier:]:
                bar.write(f"Left out: {fault}", file=sys.stderr)
            bar.update()
    return findings, documents, len(faults)


def documents_in(file: Path, named: Named, faults: list[str]) -> Iterator[Document]:
    """A text file is one document. So is a table's row, or a run of rows with one `document`."""
    if format_of(file) not in TABLES and not _is_a_markdown_table(file):
        yield str(file), _text(file)
        return
    columns = Columns(["text"], ["document"]).with_names(named)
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
