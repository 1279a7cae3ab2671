"""Progress bars that show the time left, and stay quiet for short work."""

import sys
from typing import Any

from tqdm import tqdm


def progress_bar(title: str, total: int, done: int = 0) -> "tqdm[Any]":
    seconds_between_updates = 0.5 if sys.stderr.isatty() else 30  # a log keeps every update
    return tqdm(
        desc=title,
        total=total,
        initial=done,
        leave=False,
        delay=max(seconds_between_updates, 2),
        mininterval=seconds_between_updates,
        maxinterval=60,
        smoothing=0.05,
    )
