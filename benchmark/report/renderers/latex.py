"""The report as LaTeX. A table on its own needs booktabs and graphicx."""

import re
import textwrap
import unicodedata
from collections.abc import Sequence

from benchmark.report.cells import NOT_RUN, Cell, RunName
from benchmark.report.model import Block, Bullets, Figure, PairPicker, Paragraph, Report, Table
from benchmark.report.names import MARKS, readable

_PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern,booktabs,graphicx}
\usepackage[margin=2cm]{geometry}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6em}
\begin{document}"""
_SPECIAL = {character: f"\\{character}" for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "\N{EN DASH}": "--",
    "\N{MINUS SIGN}": "$-$",
    "\N{GREEK SMALL LETTER OMICRON}": "o",
}
_SYMBOLS = {"↑": "uparrow", "↓": "downarrow", "→": "to", "←": "gets", "≤": "le", "≥": "ge"}
_SYMBOLS |= {"≈": "approx", "≠": "ne", "∞": "infty", "λ": "lambda", "Λ": "Lambda"}
_SYMBOLS |= {x: unicodedata.name(x).split()[-1].lower() for x in "αβγδεζηθικμνξπρστυφχψω"}
_SYMBOLS |= {x: unicodedata.name(x).split()[-1].title() for x in "ΓΔΘΞΠΣΦΨΩ"}
_SPECIAL |= {character: f"$\\{name}$" for character, name in _SYMBOLS.items()}
_SPECIAL |= {x: rf"\textsuperscript{{{unicodedata.normalize('NFKC', x)}}}" for x in MARKS}
# Letters and signs that pdfLaTeX reads as they are. A few need the T1 font encoding.
_READABLE = re.compile(
    r"(?![ĦħĸĿŀŉŦŧ])[ -~\xa1-\u017e\u0218-\u021b\u2010\u2014\u2018-\u201a“”„†‡•…‰€™]"
)
_LONGEST_HEADING_LINE, _LONGEST_CELL_LINE = 11, 40


def render(report: Report) -> str:
    parts = [_PREAMBLE, rf"{{\LARGE\bfseries {escape(report.title)}\par}}"]
    for heading, blocks in report.shown():
        parts += [rf"\section*{{{escape(heading)}}}", *map(_block, blocks)]
    return "\n\n".join([*parts, r"\end{document}"]) + "\n"


def render_table(table: Table, profile: str = "") -> str:
    """A float to put into another document, which numbers it. Its label is `tab:PROFILE-FILE`."""
    title = re.sub(r"^Table \d+\. ", "", table.title)
    label = re.sub(r"[^A-Za-z0-9]+", "-", f"{profile} {table.stem.rpartition('/')[2]}".strip())
    note = escape(table.note if table.rows else NOT_RUN)
    lines = [r"\begin{table}", r"\centering", rf"\caption{{{escape(title)}.}}"]
    lines += [rf"\label{{tab:{label}}}", _fitted(table)]
    lines += [rf"\par\smallskip\parbox{{\linewidth}}{{\footnotesize {note}}}"] if note else []
    return "\n".join([*lines, r"\end{table}"]) + "\n"


def escape(text: Cell) -> str:
    """The text as LaTeX. A character that pdfLaTeX has no glyph for becomes its code point."""

    def one(character: str) -> str:
        own = character if _READABLE.match(character) else f"(U+{ord(character):04X})"
        return _SPECIAL.get(character, own)

    return "".join(map(one, " ".join(unicodedata.normalize("NFC", str(text)).split())))


def _block(block: Block) -> str:
    match block:
        case Paragraph(text, important):
            return rf"\textbf{{{escape(text)}}}" if important else escape(text)
        case PairPicker(text):
            return escape(text).replace("--", "-{}-")
        case Bullets(items):
            texts = (x if isinstance(x, str) else f"{x.title}: {x.text}" for x in items)
            lines = (rf"\item {escape(text)}" for text in texts)
            return "\n".join([r"\begin{itemize}", *lines, r"\end{itemize}"])
        case Figure(_, caption, file):
            return _titled(block, _at_most_a_line(rf"\includegraphics{{{file}.pdf}}"), caption)
        case Table():
            return _titled(block, _fitted(block), block.note)


def _titled(block: Table | Figure, body: str, note: str) -> str:
    finding = f"{escape(block.finding)}\n\n" if block.finding else ""
    heading = f"\\subsection*{{{escape(block.title)}}}"
    return f"{heading}\n{finding}{body}\n\n{{\\small {escape(note)}\\par}}"


def _fitted(table: Table) -> str:
    def heading(text: str, side: str) -> str:
        lines = textwrap.wrap(text, _LONGEST_HEADING_LINE, break_long_words=False)
        return rf"\shortstack[{side}]{{" + r"\\".join(rf"\strut {escape(x)}" for x in lines) + "}"

    sides = "".join("r" if is_numeric else "l" for is_numeric in table.is_numeric)
    headings = " & ".join(map(heading, table.columns, sides))
    lines = [rf"\begin{{tabular}}{{{sides}}}", r"\toprule", rf"{headings} \\"]
    for group, rows in table.groups.items():
        title = rf"\multicolumn{{{len(sides)}}}{{l}}{{\emph{{{escape(group)}}}}} \\"
        lines += [r"\midrule", *[title] * bool(group)]
        lines += [" & ".join(_cell(table, x, p) for p in range(len(x))) + r" \\" for x in rows]
    return _at_most_a_line("\n".join([*lines, r"\bottomrule", r"\end{tabular}"]))


def _cell(table: Table, row: Sequence[Cell], place: int) -> str:
    cell = row[place]
    text = escape(readable(cell) if type(cell) is RunName else cell)
    if place and len(str(cell)) > _LONGEST_CELL_LINE and " " in str(cell):
        width = 24 if table.prose else 16
        return rf"\parbox[t]{{{width}em}}{{\raggedright {text}\strut}}"
    return rf"\textbf{{{text}}}" if table.is_best(row, place) else text


def _at_most_a_line(box: str) -> str:
    return f"\\resizebox{{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}}{{!}}{{%\n{box}}}"
