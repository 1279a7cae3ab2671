"""Pairing each gold row with its prediction: by id, by what both files say, or by position."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from unicodedata import normalize

from benchmark.core.errors import BenchmarkError, warn_once
from benchmark.core.examples import sentence_key
from benchmark.data.columns import Entry, Named
from benchmark.data.datasets import COLUMNS
from benchmark.data.predictions import answers_for

_Key = tuple[str, ...]
_Pair = tuple[str, str]
"""One column's headings in the gold file and in the predictions."""


def paired_answers(
    gold: Mapping[str, Entry], predicted: Mapping[str, Entry], path: Path, named: Named
) -> list[Entry]:
    """The predictions in the gold file's order. `path` is their file."""
    ours, theirs = list(gold.values()), list(predicted.values())
    first, second = _headings(ours[0], named), _headings(theirs[0], named)
    known = [(first[column], second[column]) for column in first if column in second]
    has_ids = ["id" in side[0].values for side in (ours, theirs)]
    if all(has_ids):
        answers = answers_for(list(gold), predicted, path)
        _check_sentences(answers, *_keys(ours, answers, known))
        return answers
    if any(has_ids) and "text" not in first.keys() & second.keys():
        return answers_for(list(gold), predicted, path)
    if len(theirs) != len(ours):
        raise BenchmarkError(
            f"{path}: its {len(theirs):,} rows cannot be paired with the gold file's "
            f"{len(ours):,}. Give both files an `id` column."
        )
    wordy, numbered = _shared_columns(ours, theirs)
    wanted, given = _keys(ours, theirs, known + wordy + numbered)
    if sorted(given) != sorted(wanted):  # A column of numbers may only count its own file's rows.
        wanted, given = _keys(ours, theirs, known + wordy)
    if given == wanted:
        return theirs
    if strange := Counter(given) - Counter(wanted):
        raise theirs[given.index(next(iter(strange)))].fault(
            "the gold file has other sentences or acronyms, so the rows cannot be paired. Give "
            "both files an `id` column."
        )
    answers = _reordered(ours, theirs, wanted, given)
    warn_once(f"{path} is in another order than the gold file, so rows are paired by their text.")
    return answers


def _check_sentences(answers: Sequence[Entry], wanted: list[_Key], given: list[_Key]) -> None:
    others = [(e, key) for e, key, own in zip(answers, given, wanted, strict=True) if key != own]
    in_gold = set(wanted)
    if swapped := [entry for entry, key in others if key in in_gold]:
        raise swapped[0].fault("its sentence is that of another id in the gold file.")
    if others:
        warn_once(f"{others[0][0].where}: its sentence differs from the gold file's for that id.")


def _reordered(
    ours: list[Entry], theirs: list[Entry], wanted: list[_Key], given: list[_Key]
) -> list[Entry]:
    """The predictions by their keys. Rows with one key must have one sense, or order matters."""
    by_key, senses = defaultdict(list), defaultdict(set)
    for key, entry in zip(given, theirs, strict=True):
        by_key[key].append(entry)
    for key, entry in zip(wanted, ours, strict=True):
        senses[key].add(entry.text("answer"))
        if len(senses[key]) > 1:
            raise entry.fault(
                "a row like this also has another sense, and the predictions are in another order. "
                "Give both files an `id` column."
            )
    return [by_key[key].pop() for key in wanted]


def _shared_columns(ours: list[Entry], theirs: list[Entry]) -> tuple[list[_Pair], list[_Pair]]:
    """The columns that say which row is which, under any heading: those of words, and of numbers.

    Such a column holds the same values in both files, or sentences under the same heading.
    """
    first, second = (
        {heading: sorted(_cell(entry, heading) for entry in side) for heading in side[0].others}
        for side in (ours, theirs)
    )
    wordy, numbered = list[_Pair](), list[_Pair]()
    for own, cells in first.items():
        has_words = any(map(str.isalpha, "".join(cells)))
        has_sentences = all(len(str(entry.others.get(own)).split()) > 2 for entry in ours)
        for other, found in second.items():
            is_namesake = own.casefold() == other.casefold()
            if (has_words or is_namesake) if cells == found else (has_sentences and is_namesake):
                (wordy if has_words else numbered).append((own, other))
    return wordy, numbered


def _keys(
    ours: Sequence[Entry], theirs: Sequence[Entry], columns: Sequence[_Pair]
) -> tuple[list[_Key], list[_Key]]:
    wanted = [tuple(_cell(entry, own) for own, _ in columns) for entry in ours]
    return wanted, [tuple(_cell(entry, other) for _, other in columns) for entry in theirs]


def _cell(entry: Entry, heading: str) -> str:
    cell = entry.others.get(heading, "")
    text = "".join(map(str, cell)) if isinstance(cell, list) else str(cell)
    return sentence_key(normalize("NFC", text)).replace("\u2019", "'")


def _headings(entry: Entry, named: Named) -> dict[str, str]:
    """The headings of the sentence and the acronym, if any. A position is no acronym."""
    columns, found = COLUMNS.with_names(named, insists=False), dict[str, str]()
    for heading, cell in entry.others.items():
        for column in {"text", "acronym"} & columns.places([heading], "").keys():
            if not isinstance(cell, int):
                found.setdefault(column, heading)
    return found
