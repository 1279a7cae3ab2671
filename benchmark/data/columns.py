"""The names that people give to columns and keys."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from benchmark.core.errors import BenchmarkError

SENSE_NAMES = ("expansion", "label", "sense", "long_form", "full_form", "definition", "meaning")
ACRONYM_NAMES = ("acronym", "abbreviation", "short_form")


class Entry(NamedTuple):
    """One row of a file, with its values under our names for the columns."""

    where: str
    values: dict[str, Any]

    def fault(self, cause: str) -> BenchmarkError:
        return BenchmarkError(f"{self.where}: {cause}")

    def text(self, column: str) -> str:
        value = self.values.get(column)
        if value is None or (isinstance(value, str) and not value.strip()):
            raise self.fault(f"the {column} is missing.")
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise self.fault(f"expected text as the {column}, got {value!r:.60}.")
        return str(value)


@dataclass(frozen=True)
class Columns:
    """For each column, the headings that mean it."""

    required: Mapping[str, Sequence[str]]
    optional: Mapping[str, Sequence[str]]

    def places(self, headings: Sequence[str], where: str) -> dict[str, int]:
        """Where each column stands. Two headings that mean the same column are ambiguous."""
        places: dict[str, int] = {}
        for place, heading in enumerate(headings):
            column = self._column_of(heading)
            if column in places:
                raise BenchmarkError(
                    f"{where}: both {headings[places[column]]!r} and {heading!r} could be the "
                    f"{column}. Rename or remove one."
                )
            if column:
                places[column] = place
        return places

    def is_header(self, cells: Sequence[str]) -> bool:
        return self.required.keys() <= {self._column_of(cell) for cell in cells}

    def __str__(self) -> str:
        return "; ".join(" or ".join(names[:2]) for names in self.required.values())

    def _column_of(self, heading: str) -> str | None:
        for column, names in (*self.required.items(), *self.optional.items()):
            if _plain(heading) in map(_plain, names):
                return column
        return None


@lru_cache(maxsize=4096)
def _plain(heading: str) -> str:
    """Without digits, so that `sense 2` beside `sense` is noticed rather than ignored."""
    return "".join(filter(str.isalpha, heading.casefold()))
