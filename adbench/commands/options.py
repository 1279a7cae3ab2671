"""Options that several commands take."""

from typing import Annotated

from typer import Option

ProfileName = Annotated[str, Option("--profile", help="demo, or a folder under profiles/.")]
Jobs = Annotated[int | None, Option("--jobs", "-j", min=1, help="Stages to run side by side.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
ProfileOrAll = Annotated[
    str, Option("--profile", help="demo, a folder under profiles/, or all: every real data set.")
]
ColumnNames = Annotated[
    str | None, Option(help="Headings of your own, such as text=Title,sense=Meaning.")
]
