"""Running a command in this process."""

from typer.testing import CliRunner

from adbench.commands import app
from benchmark.core.errors import BenchmarkError, warn_once


def printed(*arguments):
    """What the command prints, and then its fault's message if it has one."""
    warn_once.cache_clear()
    result = CliRunner().invoke(app, list(map(str, arguments)))
    if not isinstance(result.exception, BenchmarkError | SystemExit | None):
        raise result.exception
    return f"{result.output}{result.exception or ''}"
