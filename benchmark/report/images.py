"""A figure's PNG and PDF. Rendering is most of a report's time, so unchanged ones are kept."""

from contextlib import suppress
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.offsetbox import OffsetBox
from PIL import Image

from benchmark.core.files import fingerprint
from benchmark.report import drawing

_PLOTTED = ("xydata", "bbox", "text", "position", "color", "facecolor", "xlim", "ylim", "paths")
_FORMS = ("png", "pdf")
_KEY = "adbench.figure"


def images(figure: Figure, stem: Path) -> dict[str, bytes]:
    """The figure in each form. The files at `stem` are reused if the PNG names the same content."""
    key, files = _content_hash(figure), {form: Path(f"{stem}.{form}") for form in _FORMS}
    with suppress(OSError), Image.open(files["png"]) as earlier:
        if earlier.info.get(_KEY) == key:
            return {form: file.read_bytes() for form, file in files.items()}
    png = drawing.image(figure, "png", {_KEY: key})
    figure.set_layout_engine(None)  # The PDF takes the layout that the PNG has found.
    return {"png": png, "pdf": drawing.image(figure, "pdf")}


def _content_hash(figure: Figure) -> str:
    """A hash of what is plotted, and of the modules that draw."""
    code = [x for x in sorted(Path(__file__).parent.rglob("*.py")) if b" panels(" in x.read_bytes()]
    parts = figure.findobj(lambda part: not isinstance(part, OffsetBox))  # It has no place yet.
    getters = (getattr(part, f"get_{name}", None) for part in parts for name in _PLOTTED)
    with np.printoptions(threshold=10**9):
        return fingerprint(code, [repr(get()) for get in getters if get])
