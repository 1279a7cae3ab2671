"""A figure's PNG and PDF. Rendering is most of a report's time, so unchanged ones are kept."""

import hashlib
import io
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from types import FunctionType
from typing import Any

import matplotlib.path
from matplotlib.figure import Figure
from matplotlib.transforms import TransformNode
from PIL import Image

from benchmark.core.files import sha256
from benchmark.report import drawing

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


class _Describer(pickle.Pickler):
    """Writes all that a figure holds, but no address in memory. Its output is only hashed."""

    def persistent_id(self, value: Any) -> str | None:
        """Equal strings are written alike, whether or not they are one object."""
        return sys.intern(value) if type(value) is str else None

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, FunctionType) and "<" in value.__qualname__:
            closure = [cell.cell_contents for cell in value.__closure__ or ()]
            return tuple, ([value.__code__.co_code, value.__code__.co_consts, closure],)
        if isinstance(value, TransformNode):
            return object.__new__, (type(value),), vars(value) | {"_parents": None}
        if isinstance(value, matplotlib.path.Path):
            # Drawing a bar in any figure changes this attribute of every later square marker.
            # It has an effect only on curved axes, and we draw none.
            return object.__new__, (type(value),), vars(value) | {"_interpolation_steps": None}
        return NotImplemented


def _content_hash(figure: Figure) -> str:
    _Describer(content := io.BytesIO()).dump((figure, sha256(Path(drawing.__file__))))
    return hashlib.sha256(content.getvalue()).hexdigest()[:16]
