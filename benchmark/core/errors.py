"""The error that users are meant to read."""

import os
import sqlite3
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from functools import cache


class BenchmarkError(Exception):
    """A fault that the user can mend. The message names the cause and the remedy."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing when no choice is close."""
    close = get_close_matches(word, list(choices), n=1)
    return f" Did you mean {close[0]!r}?" if close else ""


def first_line(error: BaseException) -> str:
    """A library's error, short enough to quote."""
    return next(iter(str(error).strip().splitlines()), type(error).__name__)


def failed_import(error: BaseException) -> str | None:
    """If a library that is installed failed to import, its first cause and what to do about it."""
    chain = [error]
    while (earlier := chain[-1].__cause__ or chain[-1].__context__) and earlier not in chain:
        chain.append(earlier)
    # transformers imports lazily, and reports a broken dependency as a nameless ImportError.
    if not any(isinstance(each, ImportError) and not each.name for each in chain):
        return None
    return (
        f"`import transformers` or another library fails: {first_line(chain[-1]):.200}. The "
        "installation is at fault. Often torchvision does not match torch: remove it, or install "
        "the two together."
    )


@contextmanager
def explaining_faults() -> Iterator[None]:
    """Make a command exit with a fault's message, and not with its traceback."""
    try:
        yield
    except (BenchmarkError, OSError) as error:
        if os.environ.get("ADBENCH_DEBUG"):
            raise
        sys.exit(f"error: {error}")
    except sqlite3.OperationalError as error:  # DVC and MLflow keep their records in SQLite.
        sys.exit(
            f"error: {error}. Check the free space and permissions, and run the command again."
        )
    except ModuleNotFoundError as error:
        if cause := failed_import(error):
            sys.exit(f"error: {cause}")
        sys.exit(
            f"error: {sys.executable} has no module {error.name}. Activate adbench's environment, "
            "or install it again."
        )
    except KeyboardInterrupt:
        sys.exit(130)


@contextmanager
def noting(faults: list[str] | None) -> Iterator[None]:
    """Add a fault to `faults` and go on. Without such a list, the fault is raised."""
    try:
        yield
    except BenchmarkError as error:
        if faults is None:
            raise
        faults.append(str(error))


@cache
def warn_once(text: str) -> None:
    print(f"WARNING: {text}", file=sys.stderr)
