"""`--estimate`, held against a real run of the laptop profile."""

import shutil
import time

from adbench.starting.new_workspace import make_workspace
from tests.support.workspace import Workspace

STAGE = "train@interpretation_combination-tiny"
SECONDS = {"s": 1, "min": 60, "h": 3600}


def test_the_estimate_is_within_a_quarter(figures, tmp_path):
    make_workspace(tmp_path)
    workspace, command = Workspace(tmp_path), ("adbench", "repro", "--profile", "laptop", STAGE)
    for other in (tmp_path / "profiles").iterdir():
        if other.name != "laptop":
            shutil.rmtree(other)
    lines = workspace.run(*command, "--estimate", cold=True).splitlines()
    ((_, amount, unit, *_),) = [line.split() for line in lines if line.startswith(STAGE)]

    def seconds():
        start = time.perf_counter()
        workspace.run(*command, cold=True)
        return time.perf_counter() - start

    real, estimated = seconds() - seconds(), float(amount) * SECONDS[unit]  # less an idle call
    figures["estimate"] = {"stage": STAGE, "estimated": estimated, "real": round(real, 1)}
    assert abs(estimated / real - 1) < 0.25
