"""`python -m adbench.stage STAGE PARAMS [ARGUMENT ...]`, as `dvc.yaml` calls it."""

import os
import sys

from adbench.running.processes import end_with_adbench
from adbench.running.worker import JOB_VARIABLE
from benchmark.core.errors import explaining_faults

if __name__ == "__main__":
    with explaining_faults():
        end_with_adbench()
        if job := os.environ.pop(JOB_VARIABLE, None):
            from adbench.running.cluster import run_remotely

            run_remotely(job, sys.argv[1:])
        else:
            from stages.__main__ import main

            main(*sys.argv[1:])
