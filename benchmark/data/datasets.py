"""Reading labelled examples: SciAD's and SDU-22's JSON, or a user's own table."""

import unicodedata
from dataclasses import replace
from pathlib import Path

from benchmark.core.errors import BenchmarkError, did_you_mean
from benchmark.core.examples import Dictionary, Span
from benchmark.core.prepared import Row
from benchmark.data.candidate_rows import gold_entries
from benchmark.data.columns import (
    ACRONYM_NAMES,
    LESS_SURE_ACRONYM_NAMES,
    LESS_SURE_SENSE_NAMES,
    SENSE_NAMES,
    Columns,
    Entry,
    Named,
)
from benchmark.data.entries import InputFile, with_ids
from benchmark.data.limits import MAX_SENSE_CHARACTERS, MAX_TEXT_CHARACTERS
from benchmark.data.occurrences import placed, respelled, whole_words

COLUMNS = Columns(
    required={
        "text": ("text", "sentence", "tokens", "context"),
        "acronym": ACRONYM_NAMES,
        "label": SENSE_NAMES,
    },
    optional={name: (name,) for name in ("id", "document", "start", "length", "span")},
    less_sure={"acronym": LESS_SURE_ACRONYM_NAMES, "label": LESS_SURE_SENSE_NAMES},
    stand_ins={"acronym": [{"span"}, {"start", "length"}]},
)
PLACEHOLDER = "__ABB__"
"""GLADIS's tokens may hold this in the acronym's place."""


def read_rows(
    path: Path,
    dictionary: Dictionary | None = None,
    named: Named | None = None,
    *,
    unlisted_labels: bool = False,
) -> list[Row]:
    """Every row of the file.

    With a `dictionary`, every acronym has to be in it, and without `unlisted_labels` every label.
    """
    rows, faults = rows_and_faults(path, dictionary, named, unlisted_labels=unlisted_labels)
    if faults:
        count = f"\n{len(faults):,} of {len(rows) + len(faults):,} rows cannot be used."
        raise BenchmarkError(faults[0] + f"{count} `adbench audit` says more." * (len(faults) > 1))
    return rows


def rows_and_faults(
    path: Path,
    dictionary: Dictionary | None = None,
    named: Named | None = None,
    *,
    unlisted_labels: bool = False,
    needs_labels: bool = True,
) -> tuple[list[Row], list[str]]:
    """The rows that can be used, and what is wrong with each other one."""
    columns = COLUMNS
    if not needs_labels:
        columns = replace(
            COLUMNS, required={name: COLUMNS.required[name] for name in ("text", "acronym")}
        )
    rows, unplaced, faults = list[Row](), {}, list[str]()
    entries = InputFile(path, faults).entries(columns.with_names(named))
    examples = [[v for name, v in e.values.items() if name not in ("label", "id")] for e in entries]
    entries = gold_entries(entries, path, examples)
    for name, entry in with_ids(entries, faults).items():
        try:
            label = entry.text("label").strip() if needs_labels else ""
            text, span, is_given = _text_and_span(entry)
            document = str(entry.values["document"]).strip() if entry.has("document") else ""
            _check_size(row := Row(name, text, span, label, document), entry)
            if dictionary is not None:
                listed = as_listed(row, dictionary)
                if not (unlisted_labels and listed.acronym in dictionary):
                    _check_listed(listed, dictionary, entry)
        except BenchmarkError as error:
            faults.append(str(error))
            continue
        if not is_given:
            span_cell = {"span": entry.values["span"]} if entry.has("span") else {}
            unplaced[len(rows)] = entry._replace(others={**entry.others, **span_cell})
        rows.append(row)
    moved = placed([rows[place] for place in unplaced], list(unplaced.values()), path)
    for place, row in zip(unplaced, moved, strict=True):
        rows[place] = row
    return [as_listed(row, dictionary) for row in rows] if dictionary else rows, faults


def as_listed(row: Row, dictionary: Dictionary) -> Row:
    """The row in the dictionary's spelling, if that only composes an accent otherwise."""
    if row.acronym not in dictionary:
        acronym = next((x for x in _forms(row.acronym) if x in dictionary), row.acronym)
        text, span = respelled(row.text, row.span[0], acronym, len(row.acronym))
        row = row._replace(text=text, span=span)
    if row.label in (senses := dictionary.get(row.acronym, ())):
        return row
    return row._replace(label=next((x for x in _forms(row.label) if x in senses), row.label))


def locate(acronym: str, text: str) -> Span | None:
    """The first whole-word occurrence; failing that, the first inside another word."""
    start = next(iter(whole_words(acronym, text)), text.find(acronym))
    return (start, start + len(acronym)) if start >= 0 else None


def _forms(text: str) -> list[str]:
    return [text, unicodedata.normalize("NFC", text), unicodedata.normalize("NFD", text)]


def _check_size(row: Row, entry: Entry) -> None:
    for column, limit in (("text", MAX_TEXT_CHARACTERS), ("label", MAX_SENSE_CHARACTERS)):
        if (size := len(getattr(row, column))) > limit:
            raise entry.fault(f"expected a {column} of at most {limit:,} characters, got {size:,}.")


def _text_and_span(entry: Entry) -> tuple[str, Span, bool]:
    """The row's text and span, and whether the row gave that span or it was sought."""
    tokens, place = entry.values.get("text"), entry.values.get("acronym")
    if isinstance(tokens, list):
        if not all(isinstance(token, str) for token in tokens):
            raise entry.fault("expected every token to be text.")
        if isinstance(place, str) and tokens.count(PLACEHOLDER) == 1:
            tokens, place = (
                [place if t == PLACEHOLDER else t for t in tokens],
                tokens.index(PLACEHOLDER),
            )
        text = " ".join(tokens)
        if type(place) is int:
            if not 0 <= place < len(tokens) or not tokens[place].strip():
                raise entry.fault(
                    f"the acronym's position {place} is none of the {len(tokens)} tokens."
                )
            start = sum(map(len, tokens[:place])) + place
            return text, (start, start + len(tokens[place])), True
    else:
        text = entry.text("text")
    match place, entry.values.get("span"):  # as the split stage writes rows
        case None, [int(start), int(end)] if 0 <= start < end <= len(text):
            return text, (start, end), True
    if not entry.has("acronym") and entry.has("start") and entry.has("length"):
        return text, _given_span(entry, text), True
    acronym = entry.text("acronym").strip()
    if entry.values.get("start") not in (None, ""):
        offset = entry.text("start").removesuffix(".0")
        for form in _forms(acronym) if offset.isdecimal() else []:
            if text[int(offset) :][: len(form)].casefold() == form.casefold():
                return *respelled(text, int(offset), acronym, len(form)), True
        raise entry.fault(
            f"the acronym {acronym!r} does not start at character {offset}, counted from 0."
        )
    for form in _forms(acronym):
        if span := locate(form, text):
            return text, span, False
    hint = " A spreadsheet may have made a number or date of it." if acronym[0].isdigit() else ""
    raise entry.fault(f"the acronym {acronym!r} is not in its sentence.{hint}")


def _given_span(entry: Entry, text: str) -> Span:
    start, length = entry.text("start"), entry.text("length")
    if start.isdecimal() and length.isdecimal():
        found = text[int(start) :][: int(length)]
        if found and len(found.strip()) == int(length):
            return int(start), int(start) + int(length)
    raise entry.fault(f"the text has no acronym of {length} characters at character {start}.")


def _check_listed(row: Row, dictionary: Dictionary, entry: Entry) -> None:
    if row.acronym not in dictionary:
        raise entry.fault(f"the acronym {row.acronym!r} is not in the dictionary. Add it there.")
    senses = dictionary[row.acronym]
    if row.label not in senses:
        raise entry.fault(
            f"the label {row.label!r} is not in the dictionary under {row.acronym!r}."
            + (did_you_mean(row.label, senses) or " Add it there.")
        )
