"""Text stays text in every format."""

import csv
import html
import shutil
import subprocess

import pytest
from markdown_it import MarkdownIt

from benchmark.report.renderers import latex
from tests.support.studies import HOSTILE

pytestmark = pytest.mark.xdist_group("report")


def test_markdown(report):
    page = MarkdownIt("commonmark").enable("table").render((report / "README.md").read_text())
    assert f"<td>{html.escape(HOSTILE)}</td>" in page and "<script" not in page
    assert f"<h1>adbench: {html.escape(HOSTILE)}</h1>" in page


def test_csv(report):
    with (report / "leaderboard.csv").open() as file:
        best = next(csv.DictReader(file))
    assert (best["Run"], best["F1"]) == (f"'{HOSTILE}", "100.00")


def test_latex_escapes():
    assert latex.escape("<a|b_c> 5% \\x") == (
        r"\textless{}a\textbar{}b\_c\textgreater{} 5\% \textbackslash{}x"
    )


@pytest.mark.parametrize("file", ["report.tex", "tables.tex"])
def test_latex_compiles(file, report, tool, tmp_path):
    shutil.copytree(report, tmp_path, dirs_exist_ok=True)
    tables = "".join(
        rf"\input{{{n}}}" for n in ("table3", "table4", "table5", "table6", "leaderboard")
    )
    (tmp_path / "tables.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{booktabs,graphicx}}"
        rf"\begin{{document}}{tables}\end{{document}}"
    )
    command = [tool("pdflatex"), "-halt-on-error", "-interaction=nonstopmode", file]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 0, done.stdout[-2000:]
