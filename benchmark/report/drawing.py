"""The look of every figure: a colour-blind-safe palette, with markers that work in grey too."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from benchmark.analysis.statistics import Interval

# Okabe and Ito's palette, without its yellow, which is faint on white.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#000000")
MARKERS = "os^Dv<>PX"
_STYLE = {
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "font.size": 9,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
    "lines.linewidth": 1.4,
    "lines.markersize": 4,
    "pdf.fonttype": 42,
    "text.parse_math": False,
}
# Without dates and versions, equal figures are equal files.
_METADATA: dict[str, dict[str, Any]] = {
    "png": {"Software": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}


@contextmanager
def panels(
    rows: int, columns: int, size: tuple[float, float], **sharing: Any
) -> Iterator[tuple[Figure, list[Axes]]]:
    """A figure in our style, with its panels. `size` is in inches."""
    with matplotlib.style.context(["default", _STYLE]):
        figure = Figure(figsize=size, layout="constrained")
        yield figure, list(figure.subplots(rows, columns, squeeze=False, **sharing).flat)


def look(series: int) -> dict[str, Any]:
    return {"color": COLOURS[series % len(COLOURS)], "marker": MARKERS[series % len(MARKERS)]}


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


def frontier(points: Collection[tuple[float, float]]) -> list[tuple[float, float]]:
    """From left to right, the points that are higher than all to their left."""
    return sorted(
        point for point in points if not any(x < point[0] and y >= point[1] for x, y in points)
    )


def name_points(figure: Figure, panel: Axes, points: Mapping[str, tuple[float, float]]) -> None:
    """Label the points, each at the nearest place where its name covers no other."""
    figure.draw_without_rendering()
    pixels = figure.dpi / 72
    centres = panel.transData.transform(list(points.values()))
    taken = [Bbox([centre - 3 * pixels, centre + 3 * pixels]) for centre in centres]
    frame = panel.get_window_extent()
    offsets = [
        (side * (6 + abs(up)), up) for n in range(12) for up in (5 * n, -5 * n) for side in (1, -1)
    ]
    leading = frontier(points.values())
    for name, point in points.items():
        label = panel.annotate(
            name, point, (0, 0), textcoords="offset points", va="center", fontsize=7
        )
        label.set_in_layout(False)
        # A point on the frontier is labelled on its left, where the line does not run.
        for offset in sorted(offsets, key=lambda each: point in leading and each[0] > 0):
            label.set(position=offset, ha="left" if offset[0] > 0 else "right")
            box = label.get_window_extent()
            if (
                frame.contains(*box.min)
                and frame.contains(*box.max)
                and not box.count_overlaps(taken)
            ):
                break
        taken.append(box.padded(pixels / 2))
        if offset[1]:
            line = {"arrowstyle": "-", "lw": 0.4, "color": "grey", "shrinkA": 0}
            panel.annotate("", point, offset, textcoords="offset points", arrowprops=line)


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
    with matplotlib.style.context(["default", _STYLE]):
        figure.savefig(content, format=form, dpi=200, metadata=metadata)
    return content.getvalue()
