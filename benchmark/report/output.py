"""Writing a report's files. Rendering takes most of the time, so unchanged figures are kept."""

from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.offsetbox import OffsetBox
from PIL import Image

from benchmark.core.files import fingerprint, replacing, replacing_folder
from benchmark.report import drawing
from benchmark.report.cells import NOT_RUN
from benchmark.report.model import Figure, Report, Table, is_shown
from benchmark.report.renderers import html, latex, markdown, spreadsheet
from benchmark.report.report_params import ASSETS

_PLOTTED = ("xydata", "bbox", "text", "position", "color", "facecolor", "xlim", "ylim", "paths")
_FORMS = ("png", "pdf")
_KEY = "adbench.figure"


def write_report(report: Report, folder: Path, *, with_latex: bool = True) -> None:
    """Write a report's pages, tables and figures. No file is replaced until all are written.

    A table or figure with a fixed place is written even if it has nothing to show.
    """
    texts = {"README.md": markdown.render(report)} | (
        {"report.tex": latex.render(report)} if with_latex else {}
    )
    files: dict[str, bytes] = {}
    pngs: dict[str, bytes] = {}
    for block in report.blocks():
        if isinstance(block, Table) and (block.file or is_shown(block)):
            texts[f"{block.stem}.csv"] = spreadsheet.render_table(block.csv or block)
            texts[f"{block.stem}.tex"] = latex.render_table(block, folder.name)
        if isinstance(block, Figure):
            drawn = block.drawing or drawing.notice(f"{block.title}: {NOT_RUN} in this profile")
            rendered = images(drawn, folder / block.file)
            files |= {f"{block.file}.{form}": content for form, content in rendered.items()}
            pngs[block.file] = rendered["png"]
    texts["index.html"] = html.render(report, pngs)
    files |= {name: text.encode() for name, text in texts.items()}
    with ExitStack() as drafts:
        assets = drafts.enter_context(replacing_folder(folder / ASSETS))
        for name, content in files.items():
            if name.startswith(f"{ASSETS}/"):
                (assets / Path(name).name).write_bytes(content)
            else:
                drafts.enter_context(replacing(folder / name)).write_bytes(content)


def images(figure: Any, stem: Path) -> dict[str, bytes]:
    """The figure in each form. The files at `stem` are reused if the PNG names the same content."""
    key, files = _content_hash(figure), {form: Path(f"{stem}.{form}") for form in _FORMS}
    with suppress(OSError), Image.open(files["png"]) as earlier:
        if earlier.info.get(_KEY) == key:
            return {form: file.read_bytes() for form, file in files.items()}
    png = drawing.image(figure, "png", {_KEY: key})
    figure.set_layout_engine(None)  # The PDF takes the layout that the PNG has found.
    return {"png": png, "pdf": drawing.image(figure, "pdf")}


def _content_hash(figure: Any) -> str:
    """A hash of what is plotted, and of the modules that draw."""
    code = [x for x in sorted(Path(__file__).parent.rglob("*.py")) if b" panels(" in x.read_bytes()]
    parts = figure.findobj(lambda part: not isinstance(part, OffsetBox))  # It has no place yet.
    getters = (getattr(part, f"get_{name}", None) for part in parts for name in _PLOTTED)
    with np.printoptions(threshold=10**9):
        return fingerprint([*code, drawing.STYLE], [repr(get()) for get in getters if get])
