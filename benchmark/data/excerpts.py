"""A data set that is stored as positions in the ML Anthology's abstracts, without their text.

In both tables, `file` counts the downloads of `source.yaml`, and `paper` the papers in that file.
Positions count the characters of `text_of` it. An example's `sense` is a row of `senses.tsv`.
"""

import csv
import gzip
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

SENSES_FILE, EXAMPLES_FILE = "senses.tsv", "examples.tsv"
SENSE_COLUMNS = ("file", "paper", "acronym_start", "acronym_end", "start", "end")
EXAMPLE_COLUMNS = ("file", "paper", "start", "end", "acronym_start", "sense")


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
    for file, paper, acronym_start, acronym_end, start, end in _numbers(folder / SENSES_FILE):
        text = abstracts[file][paper]
        senses.append((acronym := text[acronym_start:acronym_end], text[start:end].lower()))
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
