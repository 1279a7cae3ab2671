"""The error that users are meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches


class BenchmarkError(Exception):
    """A fault that the user can mend. The message names the cause and the remedy."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing when no choice is close."""
    close = get_close_matches(word, list(choices), n=1)
    return f" Did you mean {close[0]!r}?" if close else ""


def first_line(error: BaseException) -> str:
    """A library's error, short enough to quote."""
    return next(iter(str(error).strip().splitlines()), type(error).__name__)
