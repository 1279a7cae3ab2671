"""Reading labelled examples: SciAD's and SDU-22's JSON, or a user's own table."""

import re
from pathlib import Path

from benchmark.core.errors import did_you_mean
from benchmark.core.examples import Dictionary, Span
from benchmark.core.prepared import Row
from benchmark.data.columns import (
    ACRONYM_NAMES,
    LESS_SURE_ACRONYM_NAMES,
    LESS_SURE_SENSE_NAMES,
    SENSE_NAMES,
    Columns,
    Entry,
    Named,
)
from benchmark.data.entries import InputFile, unique_ids
from benchmark.data.limits import MAX_SENSE_CHARACTERS, MAX_TEXT_CHARACTERS

COLUMNS = Columns(
    required={
        "text": ("text", "sentence", "tokens", "context"),
        "acronym": ACRONYM_NAMES,
        "label": SENSE_NAMES,
    },
    optional={"id": ("id",), "start": ("start",), "length": ("length",), "span": ("span",)},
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
    entries = InputFile(path).entries(COLUMNS.with_names(named))
    rows = []
    for entry, name in zip(entries, unique_ids(entries), strict=True):
        row = Row(name, *_text_and_span(entry), entry.text("label").strip())
        for column, limit in (("text", MAX_TEXT_CHARACTERS), ("label", MAX_SENSE_CHARACTERS)):
            if (size := len(getattr(row, column))) > limit:
                raise entry.fault(
                    f"expected a {column} of at most {limit:,} characters, got {size:,}."
                )
        if dictionary is not None and not (unlisted_labels and row.acronym in dictionary):
            _check_listed(row, dictionary, entry)
        rows.append(row)
    return rows


def locate(acronym: str, text: str) -> Span | None:
    """The first whole-word occurrence; failing that, the first inside another word."""
    first = start = text.find(acronym)
    while start >= 0:
        end = start + len(acronym)
        if not re.search(r"\w", text[max(start - 1, 0) : start] + text[end : end + 1]):
            return start, end
        start = text.find(acronym, start + 1)
    return (first, first + len(acronym)) if first >= 0 else None


def _text_and_span(entry: Entry) -> tuple[str, Span]:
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
            return text, (start, start + len(tokens[place]))
    else:
        text = entry.text("text")
    match place, entry.values.get("span"):  # as the split stage writes rows
        case None, [int(start), int(end)] if 0 <= start < end <= len(text):
            return text, (start, end)
    if not entry.has("acronym") and entry.has("start") and entry.has("length"):
        return text, _given_span(entry, text)
    acronym = entry.text("acronym").strip()
    if entry.values.get("start") not in (None, ""):
        offset = entry.text("start")
        if not offset.isdecimal() or not text.startswith(acronym, int(offset)):
            raise entry.fault(f"the acronym {acronym!r} does not start at character {offset}.")
        return text, (int(offset), int(offset) + len(acronym))
    if span := locate(acronym, text):
        return text, span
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
