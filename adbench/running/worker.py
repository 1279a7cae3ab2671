"""What a Ray worker runs. It is sent by value, so it imports only the standard library."""

import os
import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import chdir
from importlib import import_module
from pathlib import Path

JOB_VARIABLE = "ADBENCH_RAY_JOB"
"""It makes `python -m adbench.stage` run on a cluster: JSON with address, inputs and outputs."""


def run_stage(
    files: Mapping[str, bytes],
    arguments: Sequence[str],
    outputs: Sequence[str],
    variables: Mapping[str, str] | None = None,
) -> dict[str, bytes] | str:
    """The stage's output files, or the message of a fault that a retry would not mend."""
    # Outside the task's folder, so that a retry on this node resumes.
    checkpoints = Path(tempfile.gettempdir(), f"adbench-checkpoints-{os.getuid()}")
    os.environ.setdefault("ADBENCH_CHECKPOINTS", str(checkpoints))
    os.environ.update(variables or {})
    os.environ.pop("ADBENCH_OWN_METHODS", None)  # The user's methods arrive in `files`.
    with tempfile.TemporaryDirectory(prefix="adbench-stage-") as folder, chdir(folder):
        unpack(files, Path(folder))
        sys.path.insert(0, folder)
        from benchmark.core.errors import BenchmarkError
        from stages.parameters.profile import Profile

        stage, params, *run = arguments
        try:
            import_module(f"stages.{stage}").main(Profile(Path(params)), *run)
        except BenchmarkError as error:
            return str(error)
        return pack(outputs)


def pack(paths: Iterable[str]) -> dict[str, bytes]:
    files = (file for path in map(Path, paths) for file in (path, *path.rglob("*")))
    return {str(f): f.read_bytes() for f in files if f.is_file() and "__pycache__" not in f.parts}


def unpack(files: Mapping[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
