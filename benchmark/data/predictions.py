"""Files of answers, and which of their rows belong together."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path

from benchmark.core.errors import BenchmarkError
from benchmark.core.examples import sentence_key
from benchmark.data.candidate_rows import gold_entries
from benchmark.data.columns import Columns, Entry, Named, column_of
from benchmark.data.entries import InputFile, with_ids

Answers = tuple[dict[str, Entry], str]
"""The rows by id, with the answer as their `sense`, and the heading that it was read from."""
_EXAMPLE = ("text", "acronym", "start", "span")
_GIVE_IDS = "Give both files an `id` column, or name one with --columns id=HEADING."


def read_gold(path: Path, named: Named) -> Answers:
    entries, heading = _answers(InputFile(path), "sense", named, "prediction" in named)
    examples = [[e.values.get(x) for x in _EXAMPLE] if e.has("text") else e.where for e in entries]
    return with_ids(gold_entries(entries, examples, named)), heading


def read_predictions(path: Path, named: Named, gold_heading: str = "") -> Answers:
    """SciAD calls them `prediction`, and SDU-22 `label`, as it does the gold senses."""
    if named.get("sense", gold_heading).casefold() != gold_heading.casefold():
        named = {"prediction": named["sense"], **named}
    file = InputFile(path)
    has_own = "prediction" in named or file.has_header(Columns(["prediction"]))
    entries, heading = _answers(file, "prediction" if has_own else "sense", named, has_own)
    for other in () if has_own else set(entries[0].others) - {"document"}:
        if any(re.search(r"[^\W\d_]{2}", str(entry.others.get(other) or "")) for entry in entries):
            cause = f"both {heading!r} and {other!r} could be the predictions"
            raise BenchmarkError(f"{path}: {cause}. Name them with --columns prediction=HEADING.")
    return with_ids(entries), heading


def _answers(file: InputFile, column: str, named: Named, insists: bool) -> tuple[list[Entry], str]:
    if isinstance(file.json, dict) and {"id", column}.isdisjoint(map(column_of, file.json)):
        rows = ({"id": name, "sense": sense} for name, sense in file.json.items())
        return [Entry(f"{file.path}, under {row['id']!r}", row) for row in rows], "the values"
    columns = Columns([column], ["id", *_EXAMPLE, *{"correct"} & named.keys()])
    entries = file.entries(columns.with_names(named, insists=False))
    heading, wanted = file.headings[column], dict[str, str](named.items()).get(column)
    if insists and wanted and wanted.casefold() != heading.casefold():
        raise BenchmarkError(f"{file.path} has no column {wanted!r}.")
    return [e._replace(values=e.values | {"sense": e.values.get(column)}) for e in entries], heading


def answers_for(ids: Sequence[str], predictions: Mapping[str, Entry], path: Path) -> list[Entry]:
    if missing := [name for name in ids if name not in predictions]:
        count = f"{len(missing):,} of {len(ids):,} examples"
        raise BenchmarkError(f"{path}: no prediction for {count}, such as the id {missing[0]!r}.")
    return [predictions[name] for name in ids]


def paired(gold: Mapping[str, Entry], predicted: Mapping[str, Entry], path: Path) -> list[Entry]:
    """The predictions in the gold file's order: by id, by sentence and acronym, or by position."""
    ours, theirs = list(gold.values()), list(predicted.values())
    shared = [x for x in _EXAMPLE if ours[0].has(x) and theirs[0].has(x) and ours[0].has("text")]
    shared = [x for x in shared or ["acronym"] if x != "acronym" or _is_word(x, ours[0], theirs[0])]
    has_ids = [side[0].has("id") for side in (ours, theirs)]
    if by_id := all(has_ids) or (any(has_ids) and "text" not in shared):
        theirs = answers_for(list(gold), predicted, path)
    if len(theirs) != len(ours):
        raise BenchmarkError(f"{path}: its {len(theirs):,} rows cannot be paired. {_GIVE_IDS}")
    wanted, given = ([tuple(_cell(e, x) for x in shared) for e in side] for side in (ours, theirs))
    by_key, senses = defaultdict(list), dict.fromkeys(wanted, "")
    for entry, own, key in zip(theirs, wanted, given, strict=True):
        by_key[key].append(entry)
        if by_id and key != own and key in senses:
            raise entry.fault("its sentence is that of another id in the gold file.")
    if by_id or given == wanted:
        return theirs if by_id else _unless_in_another_order(ours, theirs, path)
    for entry, key in zip(ours, wanted, strict=True):
        if not by_key[key]:
            raise entry.fault(f"the predictions are for other sentences or acronyms. {_GIVE_IDS}")
        if senses[key] not in ("", entry.text("sense")):
            raise entry.fault(f"a row like this also has another sense. {_GIVE_IDS}")
        senses[key] = entry.text("sense")
        theirs.append(by_key[key].pop())
    return theirs[len(ours) :]


def _unless_in_another_order(ours: list[Entry], theirs: list[Entry], path: Path) -> list[Entry]:
    """Refuse to pair by position if a column under any heading tells against it."""
    for own, other in product(*([*side[0].others, "text"] for side in (ours, theirs))):
        first, second = [_cell(e, own) for e in ours], [_cell(e, other) for e in theirs]
        is_prose = all(len(str(entry.others.get(own)).split()) > 2 for entry in ours)
        is_namesake = column_of(own) == column_of(other)
        is_same = sorted(first) == sorted(second) and (is_namesake or _is_word(own, ours[0]))
        if first != second and (is_same or (is_prose and is_namesake)):
            cause = f"{other!r} has other sentences or another order than the gold file's {own!r}"
            raise BenchmarkError(f"{path}: {cause}. {_GIVE_IDS}")
    return theirs


def _is_word(column: str, *entries: Entry) -> bool:
    return all(any(map(str.isalpha, _cell(entry, column))) for entry in entries)


def _cell(entry: Entry, column: str) -> str:
    cell = entry.values.get(column, entry.others.get(column, ""))
    text = "".join(map(str, cell)) if isinstance(cell, list) else str(cell)
    return sentence_key(text).replace("\u2019", "'")
