"""The command line. Each command imports what it needs when it runs, so that it starts fast."""

import sys
from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperOption

from adbench.commands import files, methods, study
from adbench.workspace import BUNDLED


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuse an option that is given twice, of which only the last would count."""
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for option in (each for each in given if isinstance(each, TyperOption)):
            if given.count(option) > 1 and not (option.multiple or option.is_flag):
                ctx.fail(f"{option.opts[0]} takes one value, and is given more than once.")
        return super().parse_args(ctx, args)


app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    *(study.init, study.add_data, study.upgrade, study.fetch, study.repro),
    *(study.report, study.table, study.compare, study.verify, study.ui),
    *(methods.new, methods.check, methods.self_check, methods.search, methods.export),
    *(methods.log_model, files.predict, files.score, files.audit, files.mine),
):
    app.command(cls=_Command)(command)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"adbench {version('adbench')}")
        print(f"Its methods and manual are in {BUNDLED}", file=sys.stderr)
        raise typer.Exit


@app.callback()
def _describe(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """A reproducible benchmark for acronym disambiguation."""
