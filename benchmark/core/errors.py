"""The error that users are meant to read."""

import os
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


@contextmanager
def explaining_faults() -> Iterator[None]:
    """Around a whole command: exit with a fault's message, and not with its traceback."""
    try:
        yield
    except (BenchmarkError, OSError) as error:
        if os.environ.get("ADBENCH_DEBUG"):
            raise
        sys.exit(f"error: {error}")
    except ModuleNotFoundError as error:
        sys.exit(
            f"error: {sys.executable} has no module {error.name}. Activate adbench's environment, "
            "or install it again."
        )
    except KeyboardInterrupt:
        sys.exit(130)


@cache
def warn_once(text: str) -> None:
    print(f"WARNING: {text}", file=sys.stderr)
