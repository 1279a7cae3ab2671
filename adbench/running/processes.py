"""adbench's processes: they start fast, run side by side, and none outlives its command."""

import atexit
import gc
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

_PARENT_VARIABLE = "ADBENCH_PARENT"
_WATCH_SECONDS, _POLL_SECONDS = 0.3, 0.1
Slot = Mapping[str, str]
"""The environment variables that keep a stage to its part of the machine."""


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
            time.sleep(_WATCH_SECONDS)
    kill_children()
    os._exit(1)


class Stage(NamedTuple):
    name: str
    needs: frozenset[str]
    inputs: list[str]
    outputs: list[str]
    after: frozenset[str] = frozenset()
    """Stages that it waits for, but can do without."""


def local_slots(jobs: int) -> list[Slot]:
    import torch

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    count = torch.cuda.device_count()
    gpus = visible.split(",")[:count] if visible else [str(number) for number in range(count)]
    return share_out(jobs, cores or 1, gpus)


def share_out(jobs: int, cores: int, gpus: Sequence[str]) -> list[Slot]:
    """Give each job a share of the cores and a GPU. With too few GPUs, jobs share one."""
    threads = {"OMP_NUM_THREADS": str(max(cores // jobs, 1))}
    if not gpus:
        return [threads] * jobs
    return [threads | {"CUDA_VISIBLE_DEVICES": gpus[job % len(gpus)]} for job in range(jobs)]


def run_side_by_side(
    stages: Sequence[Stage],
    slots: Sequence[Slot],
    start: Callable[[Stage, Slot], subprocess.Popen[bytes]],
    finish: Callable[[str], None],
) -> list[str]:
    """Run each stage in a free slot once its needs are done, and return those that failed.

    A stage that needs a failed one is not run.
    """
    waiting, free = list(stages), list(slots)
    unfinished = {stage.name for stage in stages}
    running: dict[subprocess.Popen[bytes], tuple[Stage, Slot]] = {}
    failed: list[str] = []

    def is_ready(stage: Stage) -> bool:
        return not (stage.needs | stage.after.difference(failed)) & unfinished

    while (ready := list(filter(is_ready, waiting))) or running:
        for stage in ready[: len(free)]:
            waiting.remove(stage)
            print(f"[{len(stages) - len(waiting)}/{len(stages)}] {stage.name}", flush=True)
            slot = free.pop()
            running[start(stage, slot)] = stage, slot
        time.sleep(_POLL_SECONDS)
        for process in [process for process in running if process.poll() is not None]:
            stage, slot = running.pop(process)
            free.append(slot)
            if process.returncode:
                failed.append(stage.name)
            else:
                unfinished.remove(stage.name)
                finish(stage.name)
    return failed
