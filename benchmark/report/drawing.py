"""The look of every figure: a colour-blind-safe palette, with markers that work in grey too."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from benchmark.analysis.statistics import Interval

# Okabe and Ito's palette, without its yellow, which is faint on white.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#000000")
MARKERS = "os^Dv<>PX"
STYLE = Path(__file__).with_name("figures.mplstyle")
# Without dates and versions, equal figures are equal files.
_METADATA: dict[str, dict[str, Any]] = {
    "png": {"Software": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}


@contextmanager
def panels(
    rows: int, columns: int, size: tuple[float, float], used: int | None = None, **sharing: Any
) -> Iterator[tuple[Figure, list[Axes]]]:
    """A figure in our style, with the first `used` of its panels. `size` is in inches."""
    with matplotlib.style.context(["default", STYLE]):
        figure = Figure(figsize=size, layout="constrained")
        axes = list(figure.subplots(rows, columns, squeeze=False, **sharing).flat)
        for panel in axes[used or len(axes) :]:
            panel.set_axis_off()
        yield figure, axes[:used]


def look(series: int) -> dict[str, Any]:
    """A series' colour and marker. Once the colours are used up, lines are dashed."""
    own = {"color": COLOURS[series % len(COLOURS)], "marker": MARKERS[series % len(MARKERS)]}
    return own | ({"dashes": (4, 2)} if series >= len(COLOURS) else {})


def band(
    panel: Axes,
    places: Sequence[float],
    intervals: Sequence[Interval],
    series: int,
    label: str = "",
) -> None:
    """Draw a line, with its intervals as a band."""
    values, lows, highs = zip(*intervals, strict=True)
    panel.fill_between(places, lows, highs, color=look(series)["color"], alpha=0.13, lw=0)
    panel.plot(places, values, label=label, **look(series))


def legend_below(figure: Figure, panel: Axes, columns: int) -> None:
    figure.legend(*panel.get_legend_handles_labels(), loc="outside lower center", ncols=columns)


def lettered(titles: Sequence[str]) -> list[str]:
    return [f"({chr(ord('a') + place)}) {title}" for place, title in enumerate(titles)]


def notice(text: str) -> Figure:
    with panels(1, 1, (5, 0.6)) as (figure, (panel,)):
        panel.set_axis_off()
        panel.text(0.5, 0.5, text, ha="center", va="center", wrap=True)
    return figure


def image(figure: Figure, form: str, notes: Mapping[str, str] | None = None) -> bytes:
    content, metadata = BytesIO(), {**_METADATA[form], **(notes or {})}
    with matplotlib.style.context(["default", STYLE]):
        figure.savefig(content, format=form, dpi=200, metadata=metadata)
    return content.getvalue()
