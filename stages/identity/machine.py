"""What a run cost, and what it ran on."""

import os
import platform
import re
import resource
import subprocess
import time
from contextlib import suppress
from pathlib import Path

COMMIT_VARIABLE = "ADBENCH_COMMIT"
"""Tells a Ray worker, which has no repository, the commit of the code that it was sent."""


class Stopwatch:
    def __init__(self) -> None:
        self._wall, self._cpu = time.perf_counter(), time.process_time()

    def read(self) -> tuple[float, float]:
        """Seconds on the wall clock, and of this process's CPU time."""
        return round(time.perf_counter() - self._wall, 4), round(time.process_time() - self._cpu, 4)


def peak_memory_mb() -> float:
    # On Linux, ru_maxrss starts from the peak of the process that forked this one.
    if peak := _field("/proc/self/status", "VmHWM"):
        return round(int(peak.split()[0]) * 1024 / 1e6)
    return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6)


def hardware() -> str:
    processor = _field("/proc/cpuinfo", "model name") or platform.processor() or platform.machine()
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}"


def git_commit() -> str | None:
    """The workspace's commit, with `-dirty` if anything but results has changed since."""
    if COMMIT_VARIABLE in os.environ:
        return os.environ[COMMIT_VARIABLE] or None
    commit = git("rev-parse", "--verify", "HEAD")
    changes = git("status", "--porcelain", "--", ".", ":!reports", ":!*dvc.lock", ":!*/dvc.yaml")
    return f"{commit}-dirty" if commit and changes else commit


def git(*arguments: str) -> str | None:
    """What git prints; None if that is nothing, or if it fails."""
    command = ["git", "--no-optional-locks", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return None if done.returncode else done.stdout.strip() or None


def dvc_command() -> list[str]:
    """The arguments of the DVC command that started this stage. It passes no option on."""
    import psutil

    with suppress(psutil.Error):
        for line in (process.cmdline() for process in psutil.Process().parents()):
            if "dvc" in (Path(word).name for word in line[:3]):
                return list(line)
    return []


def _field(file: str, name: str) -> str | None:
    text = Path(file).read_text() if Path(file).exists() else ""
    match = re.search(rf"^{name}\s*:\s*(.+)$", text, re.MULTILINE)
    return match[1] if match else None
