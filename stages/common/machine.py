"""What a run cost, and what it ran on."""

import os
import platform
import re
import resource
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path

_LIBRARIES = {
    "numpy": "numpy",
    "sklearn": "scikit-learn",
    "tokenizers": "tokenizers",
    "torch": "torch",
    "transformers": "transformers",
}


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


def versions() -> dict[str, str]:
    """Of Python, and of the libraries that this process has used."""
    used = {name: version(name) for module, name in _LIBRARIES.items() if module in sys.modules}
    return {"python": platform.python_version()} | used


def git_commit() -> str | None:
    """The workspace's commit, if it has one."""
    found = subprocess.run(
        ["git", "rev-parse", "HEAD"], capture_output=True, text=True, check=False
    )
    return None if found.returncode else found.stdout.strip()


def _field(file: str, name: str) -> str | None:
    text = Path(file).read_text() if Path(file).exists() else ""
    match = re.search(rf"^{name}\s*:\s*(.+)$", text, re.MULTILINE)
    return match[1] if match else None
