"""Files with a row for each candidate sense, and a column that says which one is right."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from benchmark.core.errors import BenchmarkError, warn_once
from benchmark.data.columns import Entry
from benchmark.data.occurrences import COUNTS_OCCURRENCES
from benchmark.data.senses import abbreviates

_YES = (
    "true t yes y x correct right gold positive pos wahr ja vrai oui verdadero sí + \u2713 \u2714"
)
_NO = "false f no n none incorrect wrong negative neg falsch nein faux non falso - \u2717 \u2718"
_TRUTHS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(["", *_NO.split()], False)
_SAYS_RIGHT = re.compile(
    r"(is\W?)?((label|correct|gold|target|match|y|positive|answer|true|(ground.)?truth)\b\W*)+"
    r"(sense|expansion|candidate)?"
)


def gold_entries(
    entries: list[Entry], source: object, examples: Sequence[object], sense: str = "label"
) -> list[Entry]:
    """The entries without those of wrong candidates. Any other file is left as it is.

    Rows of one example have equal values in `examples`.
    """
    by_example = defaultdict(list)
    for place, example in enumerate(examples):
        by_example[repr(example)].append(place)
    senses = [str(entry.values.get(sense)) for entry in entries]
    rivals = [places for places in by_example.values() if len({senses[p] for p in places}) > 1]
    headings = dict.fromkeys(heading for entry in entries for heading in entry.others)
    if all(map(str.isdecimal, senses)) or set(map(_truth, set(senses))) == {True, False}:
        _refuse_flags_as_senses(entries, source, has_rivals=bool(rivals) and len(set(senses)) == 2)
    for heading in headings:
        is_right = [_truth(entry.others.get(heading)) for entry in entries]
        is_blank = all(entry.others.get(heading) in (None, "") for entry in entries)
        if is_blank or False not in is_right or 2 * is_right.count(None) >= len(entries):
            continue
        says_right = _SAYS_RIGHT.fullmatch(heading.casefold().replace("_", " "))
        has_gold = (any(is_right[p] for p in places) for places in by_example.values())
        if says_right and None not in is_right and all(has_gold):
            warn_once(
                f"{source}: {is_right.count(False):,} rows are wrong candidates, by {heading!r}, "
                "and are skipped."
            )
            return [entry for entry, keeps in zip(entries, is_right, strict=True) if keeps]
        # A few conflicting copies may be parted by chance, or by a column that counts occurrences.
        parted = sum(len({is_right[p] for p in places}) > 1 for places in rivals)
        parts_rivals = 2 * parted > len(rivals) and 10 * parted > len(by_example)
        if says_right or (parts_rivals and not COUNTS_OCCURRENCES.search(heading)):
            raise BenchmarkError(
                f"{source}: {heading!r} seems to mark some rows as wrong candidates. Keep only the "
                "rows of correct senses; or call it `correct`, with a 1 or a 0 in each row and a 1 "
                "for each example. If it means something else, remove it."
            )
    return entries


def _refuse_flags_as_senses(entries: list[Entry], source: object, *, has_rivals: bool) -> None:
    """Refuse senses that are mere flags or numbers, if the real ones stand in another column."""

    def spells_out(entry: Entry) -> bool:
        cells = (x for c in entry.others.values() for x in (c if isinstance(c, list) else [c]))
        return any(abbreviates(str(entry.values.get("acronym", "")), str(x)) for x in cells)

    if has_rivals or 2 * sum(map(spells_out, entries)) > len(entries):
        raise BenchmarkError(
            f"{source}: its senses are all flags or numbers, as in a file with a row for each "
            "candidate. Name the column of the senses' words with --columns sense=HEADING."
        )


def _truth(cell: object) -> bool | None:
    """Whether the cell says yes or no. An empty one says no."""
    text = str(cell).strip().casefold()
    with suppress(ValueError):
        return {1.0: True, 0.0: False, -1.0: False}.get(float(text.replace(",", ".")))
    return _TRUTHS.get(text)
