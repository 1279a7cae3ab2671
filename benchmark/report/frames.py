"""From the tidy table of results to a report's rows."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from benchmark.report.model import NOTHING, Cell, RunName, number


def pivoted(
    frame: pd.DataFrame,
    across: str | list[str],
    columns: Sequence[Any],
    form: str = ".2f",
    down: str = "run",
) -> list[list[Cell]]:
    """A row for each run, in the frame's order, with its value at each of `columns`."""
    wide = frame.pivot(index=down, columns=across, values="value")
    wide = wide.reindex(index=frame[down].unique(), columns=columns)
    return [
        [RunName(name), *(NOTHING if pd.isna(value) else number(value, form) for value in values)]
        for name, *values in wide.itertuples()
    ]
