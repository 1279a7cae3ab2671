"""Pairing each gold row with its prediction: by id, or else by sentence, or else by position."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from unicodedata import normalize

from benchmark.core.errors import BenchmarkError, warn_once
from benchmark.core.examples import sentence_key
from benchmark.data.columns import Entry, Named
from benchmark.data.datasets import COLUMNS
from benchmark.data.predictions import answers_for


def paired_answers(
    gold: Mapping[str, Entry], predicted: Mapping[str, Entry], path: Path, named: Named
) -> list[Entry]:
    """The predictions in the gold file's order. `path` is their file."""
    sides = [list(gold.values()), list(predicted.values())]
    headings = [_headings(side[0], named) for side in sides]
    shared = [column for column in headings[0] if column in headings[1]]

    def content(entry: Entry, side: int) -> tuple[str, ...]:
        cells = (entry.others.get(headings[side][column], "") for column in shared)
        texts = ("".join(map(str, x)) if isinstance(x, list) else str(x) for x in cells)
        return tuple(sentence_key(normalize("NFC", text)) for text in texts)

    wanted = [content(entry, 0) for entry in sides[0]]
    if all("id" in side[0].values for side in sides):
        answers, known = answers_for(list(gold), predicted, path), set(wanted)
        others = [e for e, own in zip(answers, wanted, strict=True) if content(e, 1) != own]
        if swapped := [entry for entry in others if content(entry, 1) in known]:
            raise swapped[0].fault("its sentence is that of another id in the gold file.")
        if others:
            warn_once(f"{others[0].where}: its sentence differs from the gold file's for that id.")
        return answers
    given = [content(entry, 1) for entry in sides[1]]
    if any("id" in side[0].values for side in sides) and "text" not in shared:
        return answers_for(list(gold), predicted, path)
    if given == wanted:
        return sides[1]
    if "text" not in shared or sorted(given) != sorted(wanted):
        raise BenchmarkError(
            f"{path}: its {len(given):,} rows have other sentences or acronyms than the gold "
            f"file's {len(wanted):,}, so they cannot be paired. Give both files an `id` column."
        )
    by_content, senses = defaultdict(list), defaultdict(set)
    for key, entry in zip(given, sides[1], strict=True):
        by_content[key].append(entry)
    for key, entry in zip(wanted, sides[0], strict=True):
        senses[key].add(entry.text("answer"))
        if len(senses[key]) > 1:
            raise entry.fault(
                "this sentence also has another sense, and the predictions are in another order. "
                "Give both files an `id` column."
            )
    warn_once(f"{path} is in another order than the gold file, so rows are paired by their text.")
    return [by_content[key].pop() for key in wanted]


def _headings(entry: Entry, named: Named) -> dict[str, str]:
    """The headings of the sentence and the acronym, if any. A position is no acronym."""
    columns, found = COLUMNS.with_names(named, insists=False), dict[str, str]()
    for heading, cell in entry.others.items():
        for column in {"text", "acronym"} & columns.places([heading], "").keys():
            if not isinstance(cell, int):
                found.setdefault(column, heading)
    return found
