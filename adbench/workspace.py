"""Which copy of `benchmark`, `baselines` and `stages` runs.

The code that DVC hashes must be the code that runs, so the nearest workspace wins over the copy
that was installed with the package.
"""

import sys
from pathlib import Path

CODE = ("baselines", "benchmark", "stages")
_PACKAGE = Path(__file__).resolve().parent
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent


def nearest_workspace() -> Path | None:
    """The current folder, or the closest one above it, that holds the pipeline."""
    marks = ("dvc.yaml", "stages/schema.py", "baselines/common/run.py", "benchmark/core")
    folders = (Path.cwd(), *Path.cwd().parents)
    return next((f for f in folders if all((f / mark).exists() for mark in marks)), None)


def put_code_on_path() -> None:
    sys.path.insert(0, str(nearest_workspace() or BUNDLED))
