"""Which occurrence a row means, where its acronym stands in the sentence more than once."""

import re
from bisect import bisect
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from benchmark.core.errors import warn_once
from benchmark.core.prepared import Row
from benchmark.data.columns import NO_HEADING, Entry

# A tag, or any sign that is not a sentence's own punctuation.
_MARK = r"(?:(?:<|&lt;)[^<>]{1,20}(?:>|&gt;)|\[/?\w{1,12}\]|\(\(|\)\)|_|[^\w\s.,;:!?'\u2019()/&-])"
_EMPHASIS = re.compile(r"(?:\*\*|<\w+>)([^*<\s][^*<]*)(?:\*\*|</\w+>)")
_PLACE_HEADING = re.compile("start|begin|offset|position|span|occurrence", re.IGNORECASE)
_HOW_TO_SAY = "Name the column that says so, or none: --columns position=HEADING, or position=-."
_Picks = tuple[int | None, ...]
"""For each row, the start of the one occurrence that something points at, if there is one."""
_compiled = lru_cache(30_000)(re.compile)  # Each acronym has three patterns, and `re` keeps 512.


def whole_words(acronym: str, text: str) -> list[int]:
    """Where the acronym starts, each time that it stands as a whole word."""
    pattern = rf"(?<![\w\u0300-\u036f])(?={re.escape(acronym)}(?![\w\u0300-\u036f]))"
    return [found.start() for found in _compiled(pattern).finditer(text)]


def likeliest_start(acronym: str, text: str) -> int:
    """Where it alone is marked, or else its first whole word, or else a word's part, or -1."""
    marked = [x.start(1) for x in _EMPHASIS.finditer(text) if x[1] in (acronym, f"{acronym}s")]
    starts = marked if len(marked) == 1 else whole_words(acronym, text)
    if not starts and (first := text.find(acronym)) > 0 and text[first - 1].isalpha():
        starts = whole_words(f"{acronym}s", text)  # A plural goes before the `CT` of `RCT`.
    return starts[0] if starts else text.find(acronym)


def is_repeated(row: Row) -> bool:
    return row.text.count(row.acronym) > 1 and len(whole_words(row.acronym, row.text)) > 1


def moved(row: Row, start: int, acronym: str, size: int = 0) -> Row:
    """The row with the acronym at `start`, in the place of `size` characters or of its own."""
    text = row.text[:start] + acronym + row.text[start + (size or len(acronym)) :]
    return row._replace(text=text, span=(start, start + len(acronym)))


def placed(rows: list[Row], entries: list[Entry], heading: str) -> list[Row]:
    """The rows, moved from their first occurrence to the one that a column or a mark picks."""
    if heading == NO_HEADING or all(r.text.lower().count(r.acronym.lower()) < 2 for r in rows):
        return rows
    readings = {picks: name for name, picks in _readings(rows, entries, heading)}
    for picks, name in readings.items():
        if None in picks:
            raise entries[picks.index(None)].fault(f"{name} does not point at it. {_HOW_TO_SAY}")
    if len(readings) > 1:
        sources = " and ".join(readings.values())
        raise entries[0].fault(f"{sources} disagree on which occurrence is meant. {_HOW_TO_SAY}")
    for picks, name in readings.items():
        warn_once(f"Where an acronym stands more than once, {name} says which is meant.")
        rows = [moved(row, at or 0, row.acronym) for row, at in zip(rows, picks, strict=True)]
    return rows


def _readings(rows: list[Row], entries: list[Entry], named: str) -> Iterator[tuple[str, _Picks]]:
    # A row whose acronym stands once need not say where.
    firsts = tuple(row.span[0] for row in rows)
    silent = [None if is_repeated(row) else row.span[0] for row in rows]
    marks = tuple(map(_marked, rows))
    picks = tuple(own if mark is None else mark for mark, own in zip(marks, silent, strict=True))
    is_marked = 2 * marks.count(None) < len(rows) or silent.count(None) > 1 > picks.count(None)
    if is_marked and not named:
        yield "its mark", picks
    cells = [dict(_numbers(entry.others)) for entry in entries]
    all_places = list(map(_places, rows)) if named or any(cells) else []
    for heading in [named] if named else dict.fromkeys(x for own in cells for x in own):
        numbers = [own.get(heading) for own in cells]
        pointers = list(zip(all_places, numbers, silent, strict=True))
        units = ["nth"] if "occurrence" in heading.lower() else ["start", "end", "byte", "word"]
        tries = (
            tuple(own if n is None else at.get((unit, n - first)) for at, n, own in pointers)
            for first in (int(0 not in numbers), 0)
            for unit in units
        )
        picks = min(tries, key=lambda picks: picks.count(None))
        is_listed = named or _PLACE_HEADING.search(heading)
        # Under another heading, small numbers fit some rows by chance, so all have to fit.
        misses = len(rows) // 3 if max(n or 0 for n in numbers) > 9 else 0
        moves = any(at not in (None, first) for at, first in zip(picks, firsts, strict=True))
        fits = moves and picks.count(None) <= misses
        if (is_listed and None in silent) or fits:
            yield f"the column {heading!r}", picks
        if fits and not is_listed and heading != "index":
            yield "the first occurrence", firsts


def _places(row: Row) -> dict[tuple[str, int], int]:
    """The start of each occurrence, in any case, by each way to count its place from 0."""
    places, whole = dict[tuple[str, int], int](), whole_words(row.acronym, row.text)
    inner = _compiled(f"(?={re.escape(row.acronym)})", re.IGNORECASE).finditer(row.text)
    for start in [*(found.start() for found in inner), *whole]:
        before, nth = row.text[:start], bisect(whole, start) - 1
        counts = {"start": start, "end": start + len(row.acronym), "byte": len(before.encode())}
        counts |= {"word": len(f"{before}.".split()) - 1, "nth": nth}
        places |= dict.fromkeys(counts.items(), start)
    return places


def _marked(row: Row) -> int | None:
    pattern = _compiled(rf"{_MARK}\s?({re.escape(row.acronym)})(?=s?\s?{_MARK})")
    found = list(pattern.finditer(row.text))
    return found[0].start(1) if len(found) == 1 else None


def _numbers(cells: Mapping[str, Any], within: str = "") -> Iterator[tuple[str, int]]:
    """The cells that are numbers, at any depth. Of a span such as `[4, 6]`, the first counts."""
    for heading, cell in cells.items():
        if isinstance(cell, dict):
            yield from _numbers(cell, f"{within}{heading}.")
        elif found := re.fullmatch(r"[\[(' ]*(\d{1,9})(?:\.0)?(?:\W+\d+)?[\])']*", str(cell)):
            yield f"{within}{heading}", int(found[1])
