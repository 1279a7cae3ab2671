"""adbench's processes start fast, and no stage outlives the command that started it."""

import atexit
import gc
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PARENT_VARIABLE = "ADBENCH_PARENT"
_POLL_SECONDS = 0.3


def collect_garbage_less() -> None:
    """Make Python collect garbage less often, which saves a third of the time to import torch."""
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)


def environment() -> dict[str, str]:
    """The environment of a stage, in which `python` is this interpreter."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    return os.environ | {"PATH": path, "DVC_NO_ANALYTICS": "1", _PARENT_VARIABLE: str(os.getpid())}


@contextmanager
def printing_to_stderr() -> Iterator[None]:
    """What this process and its children print meanwhile stays out of a command's result."""
    sys.stdout.flush()
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        sys.stdout.flush()
        os.dup2(saved, 1)
        os.close(saved)


def kill_children() -> None:
    import psutil

    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            child.kill()


def end_with_adbench() -> None:
    """Make this stage end when adbench does, which after `kill -9` cannot stop it."""
    if parent := os.environ.pop(_PARENT_VARIABLE, None):
        threading.Thread(target=_watch, args=[int(parent)], daemon=True).start()


def _watch(pid: int) -> None:
    import psutil

    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_POLL_SECONDS)
    kill_children()
    os._exit(1)
