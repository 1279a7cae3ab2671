"""Text stays text in every format."""

import csv
import html
import shutil
import subprocess

import pytest
from markdown_it import MarkdownIt

from benchmark.report.contents import build_report
from benchmark.report.model import Report
from benchmark.report.renderers import latex, markdown
from tests.support.studies import HOSTILE, make_judge, make_study, wrong_on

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


def test_latex_keeps_every_character_that_it_can_set(tool, tmp_path):
    assert latex.escape("Children\u2019s “Dvor\u030cák” in Łódź ≤ β") == (
        "Children\u2019s “Dvořák” in Łódź $\\le$ $\\beta$"
    )
    kept = [x for x in map(latex.escape, map(chr, range(0x2300))) if not x.startswith("(U+")]
    page = latex.render(Report("All", {})).replace(r"\end{document}", " ".join(kept))
    (tmp_path / "all.tex").write_text(page + r"\end{document}")
    command = [tool("pdflatex"), "-halt-on-error", "-interaction=nonstopmode", "all.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 0, done.stdout[-2000:]


def test_a_latex_table_can_go_into_a_paper(report):
    table = (report / "leaderboard.tex").read_text()
    assert "\\caption{All runs on the test split.}\n\\label{tab:test-leaderboard}" in table
    assert "& Sentence combination (x) & 94." in table and r"& \textbf{100.00} &" in table


def test_a_section_that_does_not_apply_is_left_out(tmp_path):
    text = markdown.render(build_report(make_study(make_judge(tmp_path, {"a": wrong_on(9)}))))
    assert not [words for words in ("not run", "Table 3", "claims", "SciAD") if words in text]


@pytest.mark.parametrize("file", ["report.tex", "tables.tex"])
def test_latex_compiles(file, report, tool, tmp_path):
    shutil.copytree(report, tmp_path, dirs_exist_ok=True)
    files = [each for each in report.rglob("*.tex") if each.name != "report.tex"]
    tables = "".join(rf"\input{{{each.relative_to(report)}}}\clearpage" for each in files)
    (tmp_path / "tables.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{booktabs,graphicx}}"
        rf"\begin{{document}}{tables}\end{{document}}"
    )
    command = [tool("pdflatex"), "-halt-on-error", "-interaction=nonstopmode", file]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 0, done.stdout[-2000:]
