"""The headings that a reader knows, and those that a user names."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from benchmark.core.errors import BenchmarkError

ColumnName = Literal[
    "id", "document", "text", "acronym", "sense", "start", "length", "position", "correct",
    "prediction",
]  # fmt: skip
Named = Mapping[ColumnName, str]
"""The headings that a user has named, through `--columns` or `data.columns`."""
NO_HEADING = "-"  # A user names this to say that the file has no such column.
HOW_TO_NAME = "Name the right ones with --columns or data.columns, such as sense=Meaning."
_SENSE = "expansion|label|sense|longform|fullform|definition|meaning"
HEADINGS = {
    "text": ["text|sentence|tokens|context", "abstract|body|content"],
    "acronym": ["acronym|abbreviation|shortform", "(short)?term|sf|abbr(ev|eviations)?|acronyms"],
    "sense": [rf"({_SENSE})\d*", "longterm|lf|description|fullname|standsfor|expansions"],
    "prediction": [f"(prediction|predicted|pred|ypred|guess)({_SENSE})?s?"],
}
"""Each column's headings without spaces and marks. A second pattern counts if the first fails."""


class Entry(NamedTuple):
    """One row of a file, with its values under our names for the columns."""

    where: str
    values: dict[str, Any]
    others: Mapping[str, Any] = {}
    """The cells of the columns that have no name of ours, by heading."""

    def fault(self, cause: str) -> BenchmarkError:
        return BenchmarkError(f"{self.where}: {cause}")

    def has(self, column: str) -> bool:
        value = self.values.get(column)
        return value is not None and not (isinstance(value, str) and not value.strip())

    def text(self, column: str) -> str:
        if not self.has(column):
            raise self.fault(f"the {column} is missing.")
        if type(value := self.values[column]) not in (str, int):
            raise self.fault(f"expected text as the {column}, got {value!r:.60}.")
        return str(value)


def column_of(heading: str, tier: int | None = None) -> str | None:
    """The column that the manual lists this heading for. Any other stands for its own letters."""
    plain = re.sub(r"[\W_]", "", heading.casefold())
    for column, patterns in HEADINGS.items():
        if any(re.fullmatch(x, plain) for n, x in enumerate(patterns) if tier in (None, n)):
            return column
    return None if tier else plain


@dataclass(frozen=True)
class Columns:
    required: Sequence[str]
    optional: Sequence[str] = ()
    named: Mapping[Any, str] = field(default_factory=dict)
    insists: bool = True
    """Whether a file has to have the `named` headings. It need not if they serve two files."""

    def with_names(self, named: Named | None, *, insists: bool = True) -> "Columns":
        own = {c: h for c, h in (named or {}).items() if c in (*self.required, *self.optional)}
        return replace(self, named=own, insists=insists)

    def matches(self, headings: Sequence[str]) -> dict[str, list[int]]:
        """The places of the headings that could be each column."""
        tidy = [heading.strip().casefold() for heading in headings]
        found = {c: [tidy.index(h)] for c, x in self.named.items() if (h := x.casefold()) in tidy}
        free = [place for place in range(len(tidy)) if [place] not in found.values()]
        for column in (*self.required, *self.optional):
            name = self.named.get(column)
            for tier in (0, 1) if not name or not (self.insists or name == NO_HEADING) else ():
                if places := [p for p in free if column_of(tidy[p], tier) == column]:
                    found.setdefault(column, places)
        return found

    def places(self, headings: Sequence[str], where: str) -> dict[str, int]:
        """Where each column stands. Two headings that mean the same column are ambiguous."""
        for column, found in (matches := self.matches(headings)).items():
            if len(found) > 1:
                both, listed = " and ".join(repr(headings[x]) for x in found), ", ".join(headings)
                cause = f"both {both} could be the {column}. The headings are {listed:.200}."
                raise BenchmarkError(f"{where}: {cause} {HOW_TO_NAME}")
        return {column: place for column, (place,) in matches.items()}

    def is_header(self, cells: Sequence[str]) -> bool:
        found = set(self.matches(cells))
        found |= {"acronym"} if "span" in found or {"start", "length"} <= found else set()
        named = (c for c, heading in self.named.items() if self.insists and heading != NO_HEADING)
        return {*self.required, *named} <= found

    def __str__(self) -> str:
        usual = {c: " or ".join(HEADINGS[c][0].strip("(").split("|")[:2]) for c in self.required}
        return "; ".join((usual | dict(self.named) if self.insists else usual).values())
