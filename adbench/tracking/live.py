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
from threading import Timer
from typing import IO, Any

from baselines.common.watching import Event, Watcher, watchers

PATIENCE_VARIABLE = "ADBENCH_TRACK_AFTER"
"""Seconds before a stage is followed. One that ends sooner is left to the `track` stage."""
_SECONDS_TO_FINISH = 60


class _Writer(Watcher):
    def __init__(self, file: IO[bytes], arguments: Sequence[str]) -> None:
        self._file, self._arguments, self._seed = file, arguments, 0
        self.follower: subprocess.Popen[bytes] | None = None

    def start_follower(self) -> None:
        """Start the follower. It ends when its standard input closes, even if we are killed."""
        command = [sys.executable, "-m", "adbench.tracking.follower", self._file.name]
        self.follower = subprocess.Popen([*command, *self._arguments], stdin=subprocess.PIPE)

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
    """Follow in MLflow the stage that `python -m adbench.stage` runs with these arguments."""
    is_off = os.environ.get("ADBENCH_LIVE_TRACKING") == "0"
    if is_off or arguments[0] not in ("train", "scalability"):
        yield
        return
    with tempfile.NamedTemporaryFile(buffering=0, prefix="adbench-events-") as file:
        watchers.append(writer := _Writer(file, arguments))
        patience, has_finished = float(os.environ.get(PATIENCE_VARIABLE, "0")), False
        (timer := Timer(patience, writer.start_follower)).start()
        try:
            yield
            writer.write(finished=(has_finished := True))
        finally:
            timer.cancel()
            timer.join()
            if not writer.follower and not (has_finished and patience):
                writer.start_follower()
            if writer.follower:
                try:
                    writer.follower.communicate(timeout=_SECONDS_TO_FINISH)
                except subprocess.TimeoutExpired:
                    writer.follower.kill()
