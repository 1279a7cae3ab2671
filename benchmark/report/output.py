"""Writing a report's files."""

from contextlib import ExitStack
from pathlib import Path

from benchmark.core.files import replacing
from benchmark.report.drawing import image, notice
from benchmark.report.model import NOT_RUN, Figure, Report, Table
from benchmark.report.renderers import html, latex, markdown, spreadsheet


def write_report(report: Report, folder: Path) -> None:
    """No file is replaced until all are written."""
    texts = {"README.md": markdown.render(report), "report.tex": latex.render(report)}
    files: dict[str, bytes] = {}
    pngs: dict[str, bytes] = {}
    for block in report.blocks():
        if isinstance(block, Table) and block.file:
            texts[f"{block.file}.csv"] = spreadsheet.render_table(block)
            texts[f"{block.file}.tex"] = latex.render_table(block)
        if isinstance(block, Figure):
            drawing = block.drawing or notice(f"{block.title}: {NOT_RUN} in this profile")
            files[f"{block.file}.png"] = pngs[block.file] = image(drawing, "png")
            files[f"{block.file}.pdf"] = image(drawing, "pdf")
    texts["index.html"] = html.render(report, pngs)
    files |= {name: text.encode() for name, text in texts.items()}
    with ExitStack() as drafts:
        for name, content in files.items():
            drafts.enter_context(replacing(folder / name)).write_bytes(content)
