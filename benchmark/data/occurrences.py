"""Which occurrence a row means, where its acronym stands in the sentence more than once.

A file may say so with marks around it, or in a column under any heading. Either counts only if it
fits every row, so headings need not be known.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from benchmark.core.errors import BenchmarkError, warn_once
from benchmark.core.prepared import Row
from benchmark.data.columns import Entry

_MARK = r"<[^<>]{1,20}>|\[/?\w{1,12}\]|[\[\]{}*_|@#$^~<>\u00ab\u00bb]"
_MARK_BEFORE, _MARK_AFTER = re.compile(rf"(?:{_MARK}) ?$"), re.compile(rf" ?(?:{_MARK})")
_FIRST_NUMBER = re.compile(r"[\[(]?\s*(\d{1,9})(?:\.0)?(?:\W+\d+)?[\])]?")
_SOUNDS_LIKE_A_PLACE = re.compile("start|begin|offset|position|location|span", re.IGNORECASE)
_COUNTS: list[Callable[[Row, int], int]] = [
    lambda row, start: start,
    lambda row, start: start + len(row.acronym),
    lambda row, start: len(row.text[:start].encode()),
    lambda row, start: len(row.text[: start + 1].split()) - 1,
]
"""What a column may count, from 0 or from 1: characters to the start or the end, bytes, words."""


def whole_words(acronym: str, text: str) -> list[int]:
    """Where the acronym starts, each time that it stands as a whole word."""
    size = len(acronym)
    return [
        start
        for start in _starts(acronym, text)
        if not re.search(
            r"\w", text[max(start - 1, 0) : start] + text[start + size : start + size + 1]
        )
    ]


def is_repeated(row: Row) -> bool:
    return row.text.count(row.acronym) > 1 and len(whole_words(row.acronym, row.text)) > 1


def placed(rows: Sequence[Row], entries: Sequence[Entry], source: object) -> list[Row]:
    """The rows, which are at their first occurrence, moved to the one that the file means."""
    if all(row.text.count(row.acronym) == 1 for row in rows):
        return list(rows)
    readings = dict(_readings(rows, entries))
    if len(set(readings.values())) > 1:
        raise BenchmarkError(
            f"{source}: {' and '.join(readings)} disagree on which occurrence of an acronym is "
            "meant. Give its first character, counted from 0, with --columns start=HEADING."
        )
    if readings:
        warn_once(
            f"{source}: an acronym stands more than once, and {min(readings)} says which is meant."
        )
        starts = zip(rows, readings[min(readings)], strict=True)
        return [row._replace(span=(start, start + len(row.acronym))) for row, start in starts]
    repeated = [entry for row, entry in zip(rows, entries, strict=True) if is_repeated(row)]
    for entry in repeated[:1]:
        for heading in filter(_SOUNDS_LIKE_A_PLACE.search, entry.others):
            if _number(entry, heading) is not None:
                raise entry.fault(
                    f"the acronym stands more than once, and {heading!r} does not point at it in "
                    "every row. Mend or remove that column; --columns start=HEADING finds the row."
                )
    return list(rows)


def _readings(
    rows: Sequence[Row], entries: Sequence[Entry]
) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Whatever in the file picks one occurrence in every row, with the starts that it picks."""

    def picked(fits: Callable[[Row, Entry, int], bool]) -> tuple[int, ...]:
        chosen = []
        for row, entry in zip(rows, entries, strict=True):
            starts = [start for start in _starts(row.acronym, row.text) if fits(row, entry, start)]
            if len(starts) != 1:
                return ()
            chosen += starts
        return tuple(chosen)

    if starts := picked(lambda row, _, start: _is_marked(row, start)):
        yield "its mark", starts
    for heading in entries[0].others:
        tests = (_pointing(heading, count, first) for count in _COUNTS for first in (0, 1))
        if starts := next(filter(None, map(picked, tests)), ()):
            yield f"the column {heading!r}", starts


def _pointing(
    heading: str, count: Callable[[Row, int], int], first: int
) -> Callable[[Row, Entry, int], bool]:
    return lambda row, entry, start: _number(entry, heading) == count(row, start) + first


def _number(entry: Entry, heading: str) -> int | None:
    """The cell's number, if it is one. Of a span such as `[4, 6]`, the first."""
    found = _FIRST_NUMBER.fullmatch(str(entry.others.get(heading)))
    return int(found[1]) if found else None


def _is_marked(row: Row, start: int) -> bool:
    before = _MARK_BEFORE.search(row.text, max(start - 24, 0), start)
    return bool(before and _MARK_AFTER.match(row.text, start + len(row.acronym)))


def _starts(acronym: str, text: str) -> list[int]:
    starts = [text.find(acronym)]
    while starts[-1] >= 0:
        starts.append(text.find(acronym, starts[-1] + 1))
    return starts[:-1]
