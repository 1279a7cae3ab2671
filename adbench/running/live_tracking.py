"""Following a training stage in MLflow, from a process of its own.

The stage only appends lines to a file. So a store that is slow or down never holds it up, and
MLflow is in neither its recipe nor its measured cost.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any

from baselines.common.watching import Event, Watcher, watchers

_SECONDS_TO_FINISH = 60


class _Writer(Watcher):
    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._seed = file, 0

    def seed_starts(self, seed: int) -> None:
        self._seed = seed

    def notice(self, event: Event) -> None:
        if event.kind in ("loss", "validation"):
            self.write(seed=self._seed, step=event.step, values=event.values)

    def write(self, **line: Any) -> None:
        with suppress(OSError):
            self._file.write(json.dumps(line).encode() + b"\n")


@contextmanager
def tracked(arguments: Sequence[str]) -> Iterator[None]:
    """Around the stage that `python -m adbench.stage` runs with these arguments."""
    if (
        arguments[0] not in ("train", "scalability")
        or os.environ.get("ADBENCH_LIVE_TRACKING") == "0"
    ):
        yield
        return
    with tempfile.NamedTemporaryFile(buffering=0, prefix="adbench-events-") as file:
        command = [sys.executable, "-m", "adbench.showing.follower", file.name, *arguments]
        # It reads until its standard input closes, which also happens if this process is killed.
        follower = subprocess.Popen(command, stdin=subprocess.PIPE)
        watchers.append(writer := _Writer(file))
        try:
            yield
            writer.write(finished=True)
        finally:
            try:
                follower.communicate(timeout=_SECONDS_TO_FINISH)
            except subprocess.TimeoutExpired:
                follower.kill()
