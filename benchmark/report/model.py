"""The report as data. All text in it is plain: each renderer escapes it in its own way."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

NOT_RUN = "not run"
NOTHING = "\N{EN DASH}"


@dataclass(frozen=True)
class Number:
    value: float
    text: str

    def __str__(self) -> str:
        return self.text


Cell = str | Number


def number(value: float | None, form: str = ".2f", missing: str = NOTHING) -> Cell:
    return missing if value is None else Number(value, format(value, form))


def count(value: float | None) -> Cell:
    return number(value, ",.0f")


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    groups: Mapping[str, Sequence[Sequence[Cell]]]
    """Rows under headings. The heading "" is not shown."""
    note: str = ""
    file: str | None = None
    """The table is also written as `<file>.csv` and `<file>.tex`."""
    sortable: bool = False
    prose: bool = False
    """Whether the last column holds sentences, which have to wrap."""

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


@dataclass(frozen=True)
class Paragraph:
    text: str
    important: bool = False


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


Block = Table | Figure | Paragraph | Bullets


@dataclass(frozen=True)
class Report:
    title: str
    sections: dict[str, Sequence[Block]]

    def blocks(self) -> Iterator[Block]:
        return (block for blocks in self.sections.values() for block in blocks)

    def shown(self) -> Iterator[tuple[str, list[Block]]]:
        """The sections, with a line in the place of a figure or table that has nothing to show."""
        for heading, blocks in self.sections.items():
            yield heading, [_or_notice(block) for block in blocks]


def _or_notice(block: Block) -> Block:
    match block:
        case Figure(title=title, drawing=None) | Table(title=title, rows=[]):
            return Paragraph(f"{title}: {NOT_RUN} in this profile.")
    return block
