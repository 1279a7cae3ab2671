"""The report as Markdown, for a code host."""

import re
from collections.abc import Iterable

from benchmark.report.cells import Cell
from benchmark.report.model import (
    Block,
    Bullets,
    Figure,
    Link,
    PairPicker,
    Paragraph,
    Report,
    Table,
)

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
# An underscore between letters or digits is not emphasis, so run names stay searchable.
_MARKUP = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])")
_STARTS_A_BLOCK = re.compile(r"^(\d*)([#=+-]|(?<=\d)[.)](?= ))")


def render(report: Report) -> str:
    parts = [f"# {escape(report.title)}"]
    parts += ["[All data sets](../README.md)"] if report.links else []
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
            return "\n".join(f"- {_item(item)}" for item in items)
        case PairPicker(text):
            return _line(text)
        case Figure(title, caption, file):
            image = f"![{escape(title)}]({file}.png)"
            return f"{_heading(block)}\n\n{image}\n\n{_line(caption)} [PDF]({file}.pdf)"
        case Table():
            note = f"{_line(block.note)} [CSV]({block.stem}.csv), [LaTeX]({block.stem}.tex)"
            return "\n\n".join([_heading(block), _grid(block), note.strip()])


def _item(item: str | Link) -> str:
    if isinstance(item, str):
        return _line(item)
    title = f"[{escape(item.title)}]({item.folder}/README.md)" if item.folder else _line(item.title)
    return f"{title}: {escape(item.text)}"


def _heading(block: Table | Figure) -> str:
    return f"### {escape(block.title)}\n\n{_line(block.finding)}".strip()


def render_table(table: Table) -> str:
    """A table with its caption, to put into another document."""
    return f"{_grid(table)}\n\n{_line(f'{table.title}. {table.note}')}\n"


def _grid(table: Table) -> str:
    def row(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    lines = [row(map(escape, table.columns)), row("--:" if n else "---" for n in table.is_numeric)]
    for heading, rows in table.groups.items():
        if heading:
            places = range(len(table.columns))
            lines.append(row(f"**{escape(heading)}**" * (p == table.name_column) for p in places))
        for cells in rows:
            texts = enumerate(map(escape, cells))
            lines.append(
                row(f"**{text}**" if table.is_best(cells, p) else text for p, text in texts)
            )
    return "\n".join(lines)
