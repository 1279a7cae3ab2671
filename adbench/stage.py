"""`python -m adbench.stage STAGE PARAMS [ARGUMENT ...]`, as `dvc.yaml` calls it."""

import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from adbench.running.live_tracking import tracked
from adbench.running.processes import collect_garbage_less, end_with_adbench
from adbench.running.worker import JOB_VARIABLE
from benchmark.core.errors import explaining_faults
from stages.common.failures import marking_failure
from stages.common.profile import Profile


def main(arguments: Sequence[str]) -> None:
    end_with_adbench()
    job = os.environ.pop(JOB_VARIABLE, None)
    stage, params, *run = arguments
    with (
        tracked(arguments),
        marking_failure(Profile(Path(params)), stage, *run) if run else nullcontext(),
    ):
        if job:
            from adbench.running.cluster import run_remotely

            run_remotely(job, arguments)
        else:
            from stages.__main__ import main as run_here

            run_here(*arguments)


if __name__ == "__main__":
    collect_garbage_less()
    with explaining_faults():
        main(sys.argv[1:])
