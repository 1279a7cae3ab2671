"""Options that several commands take."""

from typing import Annotated, Any, get_args

from typer import Option

from benchmark.core.errors import BenchmarkError, did_you_mean
from benchmark.data.columns import ColumnName, Named

ProfileName = Annotated[str, Option("--profile", help="demo, or a folder under profiles/.")]
Jobs = Annotated[int | None, Option("--jobs", "-j", min=1, help="Stages to run side by side.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
ProfileOrAll = Annotated[
    str, Option("--profile", help="demo, a folder under profiles/, or all: every real data set.")
]
ColumnNames = Annotated[
    list[str] | None, Option(help="Headings of your own, such as text=Title,sense=Meaning.")
]
Public = Annotated[bool, Option("--public", help="Let git have the data, which is else private.")]


def parse_named(texts: list[str] | None) -> Named:
    """Read the values of `--columns`, such as `text=Title,sense=Meaning`."""
    named, known = dict[Any, str](), get_args(ColumnName)
    for part in (part for text in texts or [] for part in text.split(",")):
        name, _, heading = (side.strip() for side in part.partition("="))
        if name not in known or not heading or name in named:
            raise BenchmarkError(
                f"--columns: expected COLUMN=HEADING, once each, for {', '.join(known)}; got "
                f"{part!r}.{did_you_mean(name, {*known} - {name})}"
            )
        named[name] = heading
    return named
