"""A table as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from benchmark.report.cells import NOTHING, Cell, Number
from benchmark.report.model import Table

_FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")


def render_table(table: Table) -> str:
    """The table as CSV, with the headings of its groups as a first column."""
    if not any(table.groups):
        return render_rows([table.columns, *table.rows])
    rows = [[heading, *row] for heading, group in table.groups.items() for row in group]
    return render_rows([["Group", *table.columns], *rows])


def render_rows(rows: Iterable[Sequence[Cell]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(cell: Cell) -> str:
    if isinstance(cell, Number):
        return _THOUSANDS.sub("", cell.text)
    # The apostrophe keeps a spreadsheet from running the text as a formula.
    return "" if cell == NOTHING else f"'{cell}" if _FORMULA.match(cell) else cell
