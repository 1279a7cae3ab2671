"""Files with a row for each candidate sense, and a column that says which one is right."""

from collections import defaultdict
from collections.abc import Sequence

from benchmark.core.errors import BenchmarkError, warn_once
from benchmark.data.columns import Entry

_TRUTHS = dict.fromkeys(("1", "1.0", "true", "yes"), True) | dict.fromkeys(
    ("0", "0.0", "-1", "false", "no"), False
)
_SAYS_RIGHT = ("label", "correct", "gold", "target", "match", "y", "positive", "answer")


def gold_entries(entries: list[Entry], source: object) -> list[Entry]:
    """The entries without those of wrong candidates. Any other file is left as it is."""
    flags = {
        h: found for h in entries[0].others if (found := _flags([e.others.get(h) for e in entries]))
    }
    has_flags_as_senses = bool(_flags([entry.values.get("label") for entry in entries]))
    if not flags and not has_flags_as_senses:
        return entries
    examples = defaultdict(list)
    for place, entry in enumerate(entries):
        examples[
            repr([v for name, v in entry.values.items() if name not in ("label", "id")])
        ].append(place)
    rivals = [
        p for p in examples.values() if len({str(entries[i].values.get("label")) for i in p}) > 1
    ]
    if has_flags_as_senses and rivals:
        raise BenchmarkError(
            f"{source}: its senses are all yes or no, so it seems to have a row for each "
            "candidate. Name the column of the candidates with --columns sense=HEADING."
        )
    for heading, is_right in flags.items():
        says_right = heading.casefold().removeprefix("is").strip("_ -") in _SAYS_RIGHT
        if says_right and all(any(is_right[place] for place in each) for each in examples.values()):
            warn_once(
                f"{source}: {is_right.count(False):,} rows are wrong candidates, by {heading!r}, "
                "and are skipped."
            )
            return [entry for entry, keeps in zip(entries, is_right, strict=True) if keeps]
        parts_rivals = rivals and all(
            len({is_right[place] for place in each}) > 1 for each in rivals
        )
        if says_right or (parts_rivals and 2 * len(rivals) > len(examples)):
            raise BenchmarkError(
                f"{source}: {heading!r} seems to mark some rows as wrong candidates. Keep only the "
                "rows of correct senses; or call it `correct`, with a 1 for each example. If it "
                "means something else, remove it."
            )
    return entries


def _flags(cells: Sequence[object]) -> list[bool]:
    """The cells as booleans. The list is empty unless each is a yes or a no, and both occur."""
    if str(cells[0]).strip().casefold() not in _TRUTHS:
        return []
    found = [_TRUTHS.get(str(cell).strip().casefold()) for cell in cells]
    return [bool(each) for each in found] if set(found) == {True, False} else []
