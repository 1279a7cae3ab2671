"""The report as data. All text in it is plain: each renderer escapes it in its own way."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from benchmark.report.cells import Cell, Number, RunName
from benchmark.report.report_params import ASSETS


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    groups: Mapping[str, Sequence[Sequence[Cell]]]
    """Rows under headings. The heading "" is not shown."""
    note: str = ""
    file: str | None = None
    """The table is also written as `<file>.csv` and `<file>.tex`; by default under `ASSETS`."""
    sortable: bool = False
    prose: bool = False
    """Whether the last column holds sentences, which have to wrap."""
    highest_wins: Sequence[str] = ()
    """The columns whose highest measured value is bold."""
    csv: "Table | None" = None
    """What the CSV file holds, if that has columns which the page leaves out."""
    applies: bool = True
    """Whether it is shown in this report. If not, only its files are written."""
    finding: str = ""
    """A sentence on what it shows, which stands above it."""
    lesser: Sequence[str] = ()
    """The columns that the page shows only on request."""
    is_folded: bool = False
    """Whether the page shows the whole table only on request."""

    @property
    def stem(self) -> str:
        return self.file or f"{ASSETS}/{'-'.join(re.findall(r'[a-z0-9]+', self.title.lower()))}"

    @property
    def name_column(self) -> int:
        """The place of the column that says what a row is."""
        return self.columns.index("Run") if "Run" in self.columns else 0

    def is_best(self, row: Sequence[Cell], place: int) -> bool:
        return place in self._highest and self._measured(row, place) == self._highest[place]

    @cached_property
    def _highest(self) -> dict[int, float]:
        places = (p for p, title in enumerate(self.columns) if title in self.highest_wins)
        values = {p: [self._measured(row, p) for row in self.rows] for p in places}
        found = {p: [value for value in values[p] if value is not None] for p in values}
        return {place: max(found[place]) for place in found if found[place]}

    def _measured(self, row: Sequence[Cell], place: int) -> float | None:
        cell, name = row[place], row[self.name_column]
        return cell.value if isinstance(cell, Number) and isinstance(name, RunName) else None

    @property
    def rows(self) -> list[Sequence[Cell]]:
        return [row for rows in self.groups.values() for row in rows]

    @property
    def is_numeric(self) -> list[bool]:
        places = range(len(self.columns))
        return [any(isinstance(row[place], Number) for row in self.rows) for place in places]


@dataclass(frozen=True)
class Figure:
    title: str
    caption: str
    file: str
    drawing: Any | None = field(repr=False)
    """A matplotlib figure, or None if the profile lacks the runs for it."""
    applies: bool = True
    """Whether it is shown in this report. If not, only its files are written."""
    finding: str = ""
    """A sentence on what it shows, which stands above it."""


@dataclass(frozen=True)
class Paragraph:
    text: str
    important: bool = False


class Link(NamedTuple):
    """A list's item that starts with a link to a profile's report. Without a folder, it is text."""

    title: str
    folder: str
    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str | Link]


@dataclass(frozen=True)
class PairPicker:
    """On the page, a reader picks two runs and sees their sentences. Other formats show `text`."""

    text: str
    sentences: Mapping[str, Mapping[str, Sequence[str]]]


Block = Table | Figure | Paragraph | Bullets | PairPicker


@dataclass(frozen=True)
class Report:
    title: str
    sections: dict[str, Sequence[Block]]
    links: Mapping[str, str] = field(default_factory=dict)
    """The addresses of other pages, by their titles."""

    def blocks(self) -> Iterator[Block]:
        return (block for blocks in self.sections.values() for block in blocks)

    def shown(self) -> Iterator[tuple[str, list[Block]]]:
        """The sections, without the figures, tables and sections that have nothing to show."""
        for heading, blocks in self.sections.items():
            if kept := list(filter(is_shown, blocks)):
                yield heading, kept


def is_shown(block: Block) -> bool:
    match block:
        case Figure(drawing=None) | Figure(applies=False) | Table(rows=[]) | Table(applies=False):
            return False
        case Bullets(items=[]):
            return False
    return True
