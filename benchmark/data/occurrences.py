"""Which occurrence a row means, where its acronym stands in the sentence more than once.

A file may say so with marks around it, or in a column under any heading. Either is known by fitting
the rows, so headings need not be known. One that fits only most of them is refused.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any
from unicodedata import normalize

from benchmark.core.errors import BenchmarkError, warn_once
from benchmark.core.prepared import Row
from benchmark.data.columns import Entry

# A tag, or any sign that is not a sentence's own punctuation.
_MARK = r"(?:<|&lt;)[^<>]{1,20}(?:>|&gt;)|\[/?\w{1,12}\]|\(\(|\)\)|_|[^\w\s.,;:!?'\u2019()/&-]"
_MARK_BEFORE, _MARK_AFTER = re.compile(rf"(?:{_MARK})\s?$"), re.compile(rf"s?\s?(?:{_MARK})")
_FIRST_NUMBER = re.compile(r"[\[(]*\s*(\d{1,9})(?:\.0)?(?:\W+\d+)?[\])]*")
_PART_OF_A_WORD = re.compile(r"[\w\u0300-\u036f]")
_SOUNDS_LIKE_A_PLACE = re.compile("start|begin|offset|position|location|span", re.IGNORECASE)
COUNTS_OCCURRENCES = re.compile(r"occurr|instance|mention|\bnth", re.IGNORECASE)
_Count = Callable[[Row, int], int]
_COUNTS: list[_Count] = [
    lambda row, start: start,
    lambda row, start: start + len(row.acronym),
    lambda row, start: len(row.text[:start].encode()),
    lambda row, start: len(normalize("NFC", row.text[:start])),
    lambda row, start: len(row.text[: start + 1].split()) - 1,
    lambda row, start: len(re.findall(r"\w+|\S", row.text[:start])),
]
"""What a column may count, from 0 or 1: characters, bytes, words, or words and punctuation."""
_Picks = tuple[int | None, ...]
"""For each row, the start of the one occurrence that something points at, if there is one."""


def whole_words(acronym: str, text: str) -> list[int]:
    """Where the acronym starts, each time that it stands as a whole word."""
    size = len(acronym)
    return [
        start
        for start in _starts(acronym, text)
        if not _PART_OF_A_WORD.search(
            text[max(start - 1, 0) : start] + text[start + size : start + size + 1]
        )
    ]


def is_repeated(row: Row) -> bool:
    return row.text.count(row.acronym) > 1 and len(whole_words(row.acronym, row.text)) > 1


def placed(rows: Sequence[Row], entries: Sequence[Entry], source: object) -> list[Row]:
    """The rows, which are at their first occurrence, moved to the one that the file means."""
    if all(row.text.lower().count(row.acronym.lower()) <= 1 for row in rows):
        return list(rows)
    readings = {}
    for name, picks in _readings(rows, entries):
        unplaced = (e for row, e, pick in zip(rows, entries, picks, strict=True) if pick is None)
        if entry := next(unplaced, None):
            raise entry.fault(
                f"{name} does not point at its acronym, though it seems to say which occurrence is "
                "meant. Mend or remove that, or name the offsets with --columns start=HEADING."
            )
        readings[name] = picks
    if len(set(readings.values())) > 1:
        raise BenchmarkError(
            f"{source}: {' and '.join(readings)} disagree on which occurrence of an acronym is "
            "meant. Give its first character, counted from 0, with --columns start=HEADING."
        )
    if not readings:
        _warn_of_unplaced_twins(rows, source)
        return list(rows)
    warn_once(
        f"{source}: an acronym stands more than once, and {min(readings)} says which is meant."
    )
    starts = zip(rows, readings[min(readings)], strict=True)
    return [Row(r.id, *respelled(r.text, start or 0, r.acronym), *r[3:]) for r, start in starts]


def respelled(text: str, start: int, acronym: str, size: int = 0) -> tuple[str, tuple[int, int]]:
    """The text with the acronym in the place of `size` characters, or of as many as it has."""
    rest = text[start + (size or len(acronym)) :]
    return text[:start] + acronym + rest, (start, start + len(acronym))


def _readings(rows: Sequence[Row], entries: Sequence[Entry]) -> Iterator[tuple[str, _Picks]]:
    """Whatever in the file seems to pick occurrences, with its picks."""
    marks = [_only([s for s in _starts(r.acronym, r.text) if _is_marked(r, s)]) for r in rows]
    needs = [is_repeated(row) for row in rows]

    def filled(picks: Sequence[int | None], is_silent: Sequence[bool]) -> _Picks:
        """A row with one occurrence need not say which."""
        cells = zip(rows, picks, is_silent, needs, strict=True)
        return tuple(r.span[0] if quiet and not need else pick for r, pick, quiet, need in cells)

    if 2 * _found(marks) > len(rows) or (sum(needs) > 1 and _covers(marks, needs)):
        yield "its mark", filled(marks, [mark is None for mark in marks])
    cells = [dict(_numbers(entry.others)) for entry in entries]
    for heading in dict.fromkeys(heading for own in cells for heading in own):
        numbers = [own.get(heading) for own in cells]
        is_named = _SOUNDS_LIKE_A_PLACE.search(heading) or COUNTS_OCCURRENCES.search(heading)
        if not is_named and set(numbers) <= {None, 0, 1}:
            continue  # Such small numbers would fit by chance.
        counts = [_nth, *_COUNTS] if COUNTS_OCCURRENCES.search(heading) else _COUNTS
        tries = (partial(_pointed_at, count, first) for count in counts for first in (0, 1))
        picks = max((list(map(pick, rows, numbers)) for pick in tries), key=_found)
        given = len(rows) - numbers.count(None)
        is_place = _SOUNDS_LIKE_A_PLACE.search(heading) and any(needs)
        if is_place or _found(picks) == given or _found(picks) > max(given / 2, 1):
            yield f"the column {heading!r}", filled(picks, [n is None for n in numbers])


def _pointed_at(count: _Count, first: int, row: Row, number: int | None) -> int | None:
    """The occurrence that has this number. The text may have it in another case."""
    if number is None:
        return None
    found = re.finditer(f"(?={re.escape(row.acronym)})", row.text, re.IGNORECASE)
    starts = [each.start() for each in found if count(row, each.start()) + first == number]
    return _only([s for s in starts if s in whole_words(row.acronym, row.text)] or starts)


def _nth(row: Row, start: int) -> int:
    return sum(other < start for other in whole_words(row.acronym, row.text))


def _numbers(cells: Mapping[str, Any], within: str = "") -> Iterator[tuple[str, int]]:
    """The cells that are numbers, at any depth. Of a span such as `[4, 6]`, the first counts."""
    for heading, cell in cells.items():
        if isinstance(cell, dict):
            yield from _numbers(cell, f"{within}{heading}.")
        elif found := _FIRST_NUMBER.fullmatch(str(cell).replace("'", "")):
            yield f"{within}{heading}", int(found[1])


def _warn_of_unplaced_twins(rows: Sequence[Row], source: object) -> None:
    senses = defaultdict(set)
    for row in filter(is_repeated, rows):
        senses[row.text, row.acronym].add(row.label)
    if count := sum(len(labels) > 1 for labels in senses.values()):
        warn_once(
            f"{source}: {count:,} sentences have an acronym more than once, in several senses, and "
            "the first is taken each time. If a column says which, use --columns start=HEADING."
        )


def _only(starts: Sequence[int]) -> int | None:
    return starts[0] if len(starts) == 1 else None


def _found(picks: Sequence[int | None]) -> int:
    return len(picks) - picks.count(None)


def _covers(picks: Sequence[int | None], needs: Sequence[bool]) -> bool:
    return all(pick is not None for pick, need in zip(picks, needs, strict=True) if need)


def _is_marked(row: Row, start: int) -> bool:
    before = _MARK_BEFORE.search(row.text, max(start - 24, 0), start)
    return bool(before and _MARK_AFTER.match(row.text, start + len(row.acronym)))


def _starts(acronym: str, text: str) -> list[int]:
    starts = [text.find(acronym)]
    while starts[-1] >= 0:
        starts.append(text.find(acronym, starts[-1] + 1))
    return starts[:-1]
