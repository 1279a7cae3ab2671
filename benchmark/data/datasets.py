"""Reading labelled examples: SciAD's and SDU-22's JSON, or a user's own table."""

from pathlib import Path
from unicodedata import normalize

from benchmark.core.errors import BenchmarkError, did_you_mean, noting
from benchmark.core.examples import Dictionary
from benchmark.core.prepared import Row
from benchmark.data.candidate_rows import gold_entries
from benchmark.data.columns import Columns, Entry, Named
from benchmark.data.entries import InputFile, with_ids
from benchmark.data.limits import MAX_SENSE_CHARACTERS, MAX_TEXT_CHARACTERS
from benchmark.data.occurrences import likeliest_start, moved, placed

PLACEHOLDER = "__ABB__"  # GLADIS's tokens may hold this in the acronym's place.


def read_rows(
    path: Path,
    dictionary: Dictionary | None = None,
    named: Named | None = None,
    *,
    unlisted_labels: bool = False,
    needs_labels: bool = True,
    faults: list[str] | None = None,
) -> list[Row]:
    """Every row that can be used. Any other is raised, or with a list of `faults` noted there.

    A `dictionary` has to list each acronym, and without `unlisted_labels` each label.
    """
    named, noted = named or {}, [] if faults is None else faults
    optional = ["id", "document", "start", "length", "span", *{"correct"} & named.keys()]
    columns = Columns(["text", "acronym", *["sense"] * needs_labels], optional).with_names(named)
    rows, unplaced = list[Row](), dict[int, Entry]()
    entries = InputFile(path, noted).entries(columns)
    examples = [[e.values.get(c) for c in ("text", "acronym", "start", "span")] for e in entries]
    entries = gold_entries(entries, examples, named) if needs_labels else entries
    for name, entry in with_ids(entries, noted).items():
        with noting(noted):
            label = entry.text("sense").strip() if needs_labels else ""
            document = str(entry.values["document"]).strip() if entry.has("document") else ""
            row, is_placed = _with_text(Row(name, "", (0, 0), label, document), entry)
            for column, limit in (("text", MAX_TEXT_CHARACTERS), ("label", MAX_SENSE_CHARACTERS)):
                if len(getattr(row, column)) > limit:
                    raise entry.fault(f"expected a {column} of at most {limit:,} characters.")
            if dictionary is not None:
                _check_listed(as_listed(row, dictionary), dictionary, entry, unlisted_labels)
            if not is_placed:
                span = entry.values.get("span")
                unplaced[len(rows)] = entry._replace(others={**entry.others, "span": span})
            rows.append(row)
    if noted and faults is None:
        count = f"\n{len(noted):,} of {len(rows) + len(noted):,} rows cannot be used."
        raise BenchmarkError(noted[0] + f"{count} `adbench audit` says more." * (len(noted) > 1))
    found = placed([rows[n] for n in unplaced], [*unplaced.values()], named.get("position", ""))
    for place, row in zip(unplaced, found, strict=True):
        rows[place] = row
    return [as_listed(row, dictionary) for row in rows] if dictionary else rows


def as_listed(row: Row, dictionary: Dictionary) -> Row:
    """The row in the dictionary's spelling, if that only composes an accent otherwise."""
    acronym = next((x for x in _forms(row.acronym) if x in dictionary), row.acronym)
    if (label := row.label) not in (senses := dictionary.get(acronym, ())):
        label = next((x for x in senses if normalize("NFC", x) in _forms(label)), label)
    return moved(row, row.span[0], acronym, len(row.acronym))._replace(label=label)


def _forms(text: str) -> list[str]:
    return [text, normalize("NFC", text), normalize("NFD", text)]


def _with_text(row: Row, entry: Entry) -> tuple[Row, bool]:
    """The row with its text and span, and whether the entry gave that span or it was sought."""
    tokens, place = entry.values.get("text"), entry.values.get("acronym")
    if isinstance(tokens, list) and all(isinstance(token, str) for token in tokens):
        if isinstance(place, str) and tokens.count(PLACEHOLDER) == 1:
            at = tokens.index(PLACEHOLDER)
            tokens, place = [*tokens[:at], place, *tokens[at + 1 :]], at
        row = row._replace(text=" ".join(tokens))
        if type(place) is int:
            if not 0 <= place < len(tokens) or not tokens[place].strip():
                raise entry.fault(f"the acronym's position {place} is none of the tokens.")
            start = sum(map(len, tokens[:place])) + place
            return row._replace(span=(start, start + len(tokens[place]))), True
    else:
        row = row._replace(text=entry.text("text"))
    match place, entry.values.get("span"):  # The split stage writes rows so.
        case None, [int(start), int(end)] if 0 <= start < end <= len(row.text):
            return row._replace(span=(start, end)), True
    if entry.has("start"):
        return _at_start(row, entry), True
    acronym = entry.text("acronym").strip()
    for form in _forms(acronym):
        if (start := likeliest_start(form, row.text)) >= 0:
            return row._replace(span=(start, start + len(form))), False
    hint = " A spreadsheet may have made a number or date of it." if acronym[0].isdigit() else ""
    raise entry.fault(f"the acronym {acronym!r} is not in its sentence.{hint}")


def _at_start(row: Row, entry: Entry) -> Row:
    start, length = (str(entry.values.get(x)).removesuffix(".0") for x in ("start", "length"))
    rest = row.text[int(start) :] if start.isdecimal() else ""
    if not entry.has("acronym") and length.isdecimal():
        if 0 < len(rest[: int(length)].strip()) == int(length):
            return row._replace(span=(int(start), int(start) + int(length)))
        raise entry.fault(f"the text has no acronym of {length} characters at character {start}.")
    for form in _forms(acronym := entry.text("acronym").strip()):
        if rest[: len(form)].casefold() == form.casefold():
            return moved(row, int(start), acronym, len(form))
    cause = f"the acronym {acronym!r} does not start at character {start}, counted from 0"
    raise entry.fault(f"{cause}. If that column means something else, give --columns start=-.")


def _check_listed(row: Row, dictionary: Dictionary, entry: Entry, unlisted_labels: bool) -> None:
    if row.acronym not in dictionary:
        raise entry.fault(f"the acronym {row.acronym!r} is not in the dictionary. Add it there.")
    if row.label not in (senses := dictionary[row.acronym]) and not unlisted_labels:
        cause = f"the label {row.label!r} is not in the dictionary under {row.acronym!r}."
        raise entry.fault(cause + (did_you_mean(row.label, senses) or " Add it there."))
