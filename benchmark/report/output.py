"""Writing a report's files."""

from contextlib import ExitStack
from pathlib import Path

from benchmark.core.files import replacing, replacing_folder
from benchmark.report.drawing import notice
from benchmark.report.images import images
from benchmark.report.model import NOT_RUN, Figure, Report, Table, is_shown
from benchmark.report.renderers import html, latex, markdown, spreadsheet
from benchmark.report.report_params import ASSETS


def write_report(report: Report, folder: Path) -> None:
    write_pages(report, folder, {"report.tex": latex.render(report)})


def write_pages(report: Report, folder: Path, more: dict[str, str] | None = None) -> None:
    """Write a report's pages, tables and figures. No file is replaced until all are written.

    A table or figure with a fixed place is written even if it has nothing to show.
    """
    texts = {"README.md": markdown.render(report)} | (more or {})
    files: dict[str, bytes] = {}
    pngs: dict[str, bytes] = {}
    for block in report.blocks():
        if isinstance(block, Table) and (block.file or is_shown(block)):
            texts[f"{block.stem}.csv"] = spreadsheet.render_table(block.csv or block)
            texts[f"{block.stem}.tex"] = latex.render_table(block, folder.name)
        if isinstance(block, Figure):
            drawing = block.drawing or notice(f"{block.title}: {NOT_RUN} in this profile")
            rendered = images(drawing, folder / block.file)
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
