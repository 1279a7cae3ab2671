"""The report as Markdown, for a code host."""

import re
from collections.abc import Iterable

from benchmark.report.model import Block, Bullets, Cell, Figure, Paragraph, Report, Table

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
# An underscore between letters or digits is not emphasis, so run names stay searchable.
_MARKUP = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])")
_STARTS_A_BLOCK = re.compile(r"^(\d*)([#=+-]|(?<=\d)[.)](?= ))")


def render(report: Report) -> str:
    parts = [f"# {escape(report.title)}"]
    for heading, blocks in report.shown():
        parts += [f"## {escape(heading)}", *map(_block, blocks)]
    return "\n\n".join(parts) + "\n"


def escape(text: Cell) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(str(text).split())).translate(_ENTITIES)


def _line(text: str) -> str:
    return _STARTS_A_BLOCK.sub(r"\1\\\2", escape(text))


def _block(block: Block) -> str:
    match block:
        case Paragraph(text, important):
            return f"> **{escape(text)}**" if important else _line(text)
        case Bullets(items):
            return "\n".join(f"- {_line(item)}" for item in items)
        case Figure(title, caption, file):
            return f"### {escape(title)}\n\n![{escape(title)}]({file}.png)\n\n{_line(caption)}"
        case Table():
            return _table(block)


def _table(table: Table) -> str:
    def row(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    lines = [row(map(escape, table.columns)), row("--:" if n else "---" for n in table.is_numeric)]
    label_place = table.is_numeric.index(False) if not all(table.is_numeric) else 0
    for heading, rows in table.groups.items():
        if heading:
            places = range(len(table.columns))
            lines.append(row(f"**{escape(heading)}**" if p == label_place else "" for p in places))
        lines += [row(map(escape, cells)) for cells in rows]
    return "\n\n".join(
        filter(None, [f"### {escape(table.title)}", "\n".join(lines), _line(table.note)])
    )
