"""A data set that is stored as positions in the ML Anthology's abstracts, without their text.

In both tables, `file` counts the downloads of `source.yaml`, and `paper` the papers in that file.
Positions count the characters of `text_of` it. An example's `sense` is a row of `senses.tsv`.
"""

import csv
import gzip
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

SENSES_FILE, EXAMPLES_FILE = "senses.tsv", "examples.tsv"


class SensePlace(NamedTuple):
    file: int
    paper: int
    acronym_start: int
    acronym_end: int
    start: int
    end: int


class ExamplePlace(NamedTuple):
    file: int
    paper: int
    start: int
    end: int
    acronym_start: int
    sense: int


def papers_in(file: Path) -> list[dict[str, Any]]:
    with gzip.open(file, "rt", encoding="utf-8") as stream:
        if file.name.endswith(".jsonl.gz"):
            return [json.loads(line) for line in stream if line.strip()]
        return list(json.load(stream)["papers"])


def text_of(paper: dict[str, Any]) -> str:
    """The title comes last, so that the abstract's definitions label its acronyms."""
    return f"{paper.get('abstract')}\n\n{paper['title']}"


def cut_out(folder: Path, corpus: Sequence[Path]) -> dict[str, str]:
    """The text of `dictionary.json` and `examples.jsonl`. Senses are in lower case, as SciAD's."""
    abstracts = [list(map(text_of, papers_in(file))) for file in corpus]
    senses, dictionary, lines = [], dict[str, list[str]](), []
    for place in map(SensePlace._make, _numbers(folder / SENSES_FILE)):
        text = abstracts[place.file][place.paper]
        acronym = text[place.acronym_start : place.acronym_end]
        senses.append((acronym, text[place.start : place.end].lower()))
        dictionary.setdefault(acronym, []).append(senses[-1][1])
    for file, paper, start, end, acronym_start, sense in _numbers(folder / EXAMPLES_FILE):
        text = abstracts[file][paper]
        example = {
            "id": f"{file}-{paper}-{acronym_start}",
            "document": f"{file}-{paper}",
            "text": text[start:end],
            "acronym": senses[sense][0],
            "start": acronym_start - start,
            "expansion": senses[sense][1],
        }
        lines.append(json.dumps(example) + "\n")
    return {"dictionary.json": json.dumps(dictionary, indent=1), "examples.jsonl": "".join(lines)}


def _numbers(file: Path) -> list[list[int]]:
    _, *rows = csv.reader(file.read_text().splitlines(), delimiter="\t")
    return [list(map(int, row)) for row in rows]
