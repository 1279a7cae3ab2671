"""The report as LaTeX. A table on its own needs booktabs and graphicx."""

import textwrap
from collections.abc import Iterable

from benchmark.report.model import NOT_RUN, Block, Bullets, Cell, Figure, Paragraph, Report, Table

_PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern,array,booktabs,graphicx,longtable}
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
}
_LONGEST_HEADING_LINE = 11


def render(report: Report) -> str:
    parts = [_PREAMBLE, rf"{{\LARGE\bfseries {escape(report.title)}\par}}"]
    for heading, blocks in report.shown():
        parts += [rf"\section*{{{escape(heading)}}}", *map(_block, blocks)]
    return "\n\n".join([*parts, r"\end{document}"]) + "\n"


def render_table(table: Table) -> str:
    """A float to put into another document, which numbers it."""
    title = table.title.partition(". ")[2] or table.title
    caption = escape(f"{title}. {table.note if table.rows else NOT_RUN}")
    lines = [r"\begin{table}", r"\centering", rf"\caption{{{caption}}}", _fitted(table)]
    return "\n".join([*lines, r"\end{table}"]) + "\n"


def escape(text: Cell) -> str:
    """A character that pdfLaTeX has no glyph for is shown as its code point."""

    def one(character: str) -> str:
        is_latin = " " <= character <= "~" or "\xa1" <= character <= "\xff"
        return _SPECIAL.get(character, character if is_latin else f"(U+{ord(character):04X})")

    return "".join(map(one, " ".join(str(text).split())))


def _block(block: Block) -> str:
    match block:
        case Paragraph(text, important):
            return rf"\textbf{{{escape(text)}}}" if important else escape(text)
        case Bullets(items):
            lines = (rf"\item {escape(item)}" for item in items)
            return "\n".join([r"\begin{itemize}", *lines, r"\end{itemize}"])
        case Figure(title, caption, file):
            return _titled(title, _at_most_a_line(rf"\includegraphics{{{file}.pdf}}"), caption)
        case Table():
            return _titled(block.title, (_wrapping if block.prose else _fitted)(block), block.note)


def _titled(title: str, body: str, note: str) -> str:
    return f"\\subsection*{{{escape(title)}}}\n{body}\n\n{{\\small {escape(note)}\\par}}"


def _fitted(table: Table) -> str:
    def heading(text: str, side: str) -> str:
        lines = textwrap.wrap(text, _LONGEST_HEADING_LINE, break_long_words=False)
        return rf"\shortstack[{side}]{{" + r"\\".join(rf"\strut {escape(x)}" for x in lines) + "}"

    sides = ["r" if is_numeric else "l" for is_numeric in table.is_numeric]
    body = _rows(table, map(heading, table.columns, sides))
    return _at_most_a_line(f"\\begin{{tabular}}{{{''.join(sides)}}}\n{body}\n\\end{{tabular}}")


def _wrapping(table: Table) -> str:
    shares = {2: [0.25, 0.68], 3: [0.3, 0.13, 0.47]}[len(table.columns)]
    columns = "".join(rf">{{\raggedright\arraybackslash}}p{{{s}\linewidth}}" for s in shares)
    body = _rows(table, map(escape, table.columns))
    return f"\\begin{{longtable}}{{{columns}}}\n{body}\n\\end{{longtable}}"


def _rows(table: Table, headings: Iterable[str]) -> str:
    lines = [r"\toprule", " & ".join(headings) + r" \\"]
    for heading, rows in table.groups.items():
        lines.append(r"\midrule")
        if heading:
            lines.append(
                rf"\multicolumn{{{len(table.columns)}}}{{l}}{{\emph{{{escape(heading)}}}}} \\"
            )
        lines += [" & ".join(map(escape, cells)) + r" \\" for cells in rows]
    return "\n".join([*lines, r"\bottomrule"])


def _at_most_a_line(box: str) -> str:
    return f"\\resizebox{{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}}{{!}}{{%\n{box}}}"
