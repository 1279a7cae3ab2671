"""Files with a row for each candidate sense, and a column that says which one is right."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import compress

from benchmark.core.errors import warn_once
from benchmark.data.columns import Entry, Named, column_of

_YES = "true t yes y x correct right gold positive pos wahr ja vrai oui sí + \u2713 \u2714"
_NO = "false f no n none incorrect wrong negative neg falsch nein faux non - \u2717 \u2718"
_TRUTHS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(["", *_NO.split()], False)
_FLAG_HEADING = r"(is)?(label|correct|gold|target|match|y|positive|answer|true|(ground)?truth)+"


def gold_entries(entries: list[Entry], examples: Sequence[object], named: Named) -> list[Entry]:
    """The entries without those of wrong candidates. Rows of one example have equal `examples`."""
    senses = {str(entry.values.get("sense")) for entry in entries}
    if len(senses) == 2 and set(map(_truth, senses)) == {True, False}:
        cause = "the senses are all flags or numbers, as in a file with a row for each candidate"
        raise entries[0].fault(f"{cause}. Name their words' column with --columns sense=HEADING.")
    if "correct" in named:
        for entry in (e for e in entries if _truth(e.values.get("correct", 1)) is None):
            raise entry.fault(f"expected a yes or a no under {named['correct']!r}.")
        return [entry for entry in entries if _truth(entry.values.get("correct", 1))]
    headings = dict.fromkeys(heading for entry in entries for heading in entry.others)
    if any(column_of(x) == "prediction" or x == named.get("prediction") for x in headings):
        return entries  # Beside predictions, `correct` says whether those are.
    groups = defaultdict(list)
    for example, entry in zip(examples, entries, strict=True):
        groups[repr(example)].append(entry)
    has_rivals = [len({str(e.values.get("sense")) for e in rows}) > 1 for rows in groups.values()]
    for heading in headings:
        flags = [{_truth(entry.others.get(heading)) for entry in rows} for rows in groups.values()]
        is_listed = re.fullmatch(_FLAG_HEADING, re.sub(r"\W|_", "", heading.casefold()))
        if is_listed and any(has_rivals) and all(own - {False} == {True} for own in flags):
            warn_once(f"The rows that {heading!r} marks as wrong candidates are skipped.")
            return [entry for entry in entries if _truth(entry.others.get(heading))]
        parted = list(compress(flags, has_rivals)).count({True, False})
        is_usual = parted > max(sum(has_rivals) / 2, len(groups) / 10) and "occurr" not in heading
        if {True, False} <= set().union(*flags) and (is_listed or is_usual):
            cause = f"{heading!r} seems to mark some rows as wrong candidates. To skip those, give"
            raise entries[0].fault(f"{cause} --columns correct={heading}; else correct=-.")
    return entries


def _truth(cell: object) -> bool | None:
    """Whether the cell says yes or no. An empty one says no."""
    text = str(cell).strip().casefold()
    with suppress(ValueError):
        return {1.0: True, 0.0: False, -1.0: False}.get(float(text.replace(",", ".")))
    return _TRUTHS.get(text)
