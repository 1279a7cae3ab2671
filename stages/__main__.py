"""`python -m stages STAGE PARAMS [ARGUMENT ...]`, as `dvc.yaml` calls it."""

import importlib
import os
import sys
from pathlib import Path

from benchmark.core.errors import BenchmarkError
from stages.worker import JOB_VARIABLE


def main(stage: str, params: str, *arguments: str) -> None:
    if job := os.environ.pop(JOB_VARIABLE, None):
        from stages.remote import run_remotely

        run_remotely(job, [stage, params, *arguments])
        return
    from stages.common.profile import Profile

    importlib.import_module(f"stages.{stage}").main(Profile(Path(params)), *arguments)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except (BenchmarkError, OSError) as error:
        if os.environ.get("ADBENCH_DEBUG"):
            raise
        sys.exit(f"error: {error}")
    except ModuleNotFoundError as error:
        sys.exit(
            f"error: {sys.executable} has no module {error.name}. Activate adbench's environment, "
            "or use `adbench repro`."
        )
    except KeyboardInterrupt:
        sys.exit(130)
