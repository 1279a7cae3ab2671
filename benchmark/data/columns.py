"""The names that people give to columns and keys."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple, get_args

from benchmark.core.errors import BenchmarkError, did_you_mean

SENSE_NAMES = ("expansion", "label", "sense", "long_form", "full_form", "definition", "meaning")
ACRONYM_NAMES = ("acronym", "abbreviation", "short_form")
LESS_SURE_SENSE_NAMES = ("long_term", "LF", "description", "full_name", "stands_for", "expansions")
LESS_SURE_ACRONYM_NAMES = (
    "short_term",
    "SF",
    "term",
    "abbr",
    "abbrev",
    "abbreviations",
    "acronyms",
)
ColumnName = Literal["id", "document", "text", "acronym", "sense", "start", "length", "prediction"]
Named = Mapping[ColumnName, str]
"""The headings that a user has named, through `--columns` or `data.columns`."""
HOW_TO_NAME = (
    "Rename the headings. For a command's file or a profile's data, you can also name the right "
    "ones with --columns or data.columns, such as sense=Meaning."
)
_OUR_WORDS_FOR_SENSE = ("sense", "label", "answer")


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
        value = self.values.get(column)
        if not self.has(column):
            raise self.fault(f"the {column} is missing.")
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise self.fault(f"expected text as the {column}, got {value!r:.60}.")
        return str(value)


@contextmanager
def noting(faults: list[str] | None) -> Iterator[None]:
    """Add a row's fault to `faults` and go on. Without such a list, the fault is raised."""
    try:
        yield
    except BenchmarkError as error:
        if faults is None:
            raise
        faults.append(str(error))


@dataclass(frozen=True)
class Columns:
    """For each column, the headings that mean it."""

    required: Mapping[str, Sequence[str]]
    optional: Mapping[str, Sequence[str]]
    less_sure: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Headings that count only where the column has none of the others."""
    stand_ins: Mapping[str, Sequence[set[str]]] = field(default_factory=dict)
    """The sets of optional columns that can take a required one's place."""
    named: Mapping[str, str] = field(default_factory=dict)
    insists: bool = True
    """Whether a file has to have the `named` headings. It need not if they serve two files."""

    def with_names(self, named: Named | None, *, insists: bool = True) -> "Columns":
        own = {
            column: heading
            for name, heading in (named or {}).items()
            for column in (_OUR_WORDS_FOR_SENSE if name == "sense" else (name,))
            if column in self.required or column in self.optional
        }
        return replace(self, named=own, insists=insists)

    def places(self, headings: Sequence[str], where: str) -> dict[str, int]:
        """Where each column stands. Two headings that mean the same column are ambiguous."""
        matches = self._matches(headings)
        for column, found in matches.items():
            if len(found) > 1:
                raise BenchmarkError(
                    f"{where}: both {headings[found[0]]!r} and {headings[found[1]]!r} could be the "
                    f"{column}. The headings are {', '.join(headings):.200}. {HOW_TO_NAME}"
                )
        return {column: found[0] for column, found in matches.items()}

    def is_header(self, cells: Sequence[str]) -> bool:
        found = self._matches(cells).keys()
        return all(
            column in found or any(others <= found for others in self.stand_ins.get(column, ()))
            for column in self.required
        ) and (not self.insists or self.named.keys() <= found)

    def knows(self, heading: str) -> bool:
        return bool(self._matches([heading]))

    def __str__(self) -> str:
        usual = {column: " or ".join(names[:2]) for column, names in self.required.items()}
        return "; ".join((usual | dict(self.named) if self.insists else usual).values())

    def _matches(self, headings: Sequence[str]) -> dict[str, list[int]]:
        def among(names: Sequence[str]) -> list[int]:
            wanted = set(map(_plain, names))
            return [
                p
                for p, heading in enumerate(headings)
                if p not in taken and _plain(heading) in wanted
            ]

        tidy = [heading.strip().casefold() for heading in headings]
        matches = {
            column: [place for place, heading in enumerate(tidy) if heading == name.casefold()]
            for column, name in self.named.items()
        }
        taken = {place for found in matches.values() for place in found}
        for column, names in (*self.required.items(), *self.optional.items()):
            if not matches.get(column) and not (self.insists and column in self.named):
                matches[column] = among(names) or among(self.less_sure.get(column, ()))
        return {column: found for column, found in matches.items() if found}


def parse_named(text: str | None) -> Named:
    """Read the value of `--columns`, such as `text=Title,sense=Meaning`."""
    named: dict[Any, str] = {}
    for part in text.split(",") if text else []:
        name, _, heading = (side.strip() for side in part.partition("="))
        if name not in get_args(ColumnName) or not heading:
            raise BenchmarkError(
                f"--columns: expected COLUMN=HEADING for {', '.join(get_args(ColumnName))}; got "
                f"{part!r}.{did_you_mean(name, get_args(ColumnName)) if heading else ''}"
            )
        named[name] = heading
    return named


@lru_cache(maxsize=4096)
def _plain(heading: str) -> str:
    """A heading's letters alone, so that `sense 2` beside `sense` is noticed and not ignored."""
    return "".join(filter(str.isalpha, heading.casefold()))
