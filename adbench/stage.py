"""`python -m adbench.stage STAGE PARAMS [ARGUMENT ...]`, as `dvc.yaml` calls it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from pathlib import Path

from adbench.running.processes import collect_garbage_less, end_with_adbench
from adbench.running.worker import JOB_VARIABLE
from adbench.tracking.live import tracked
from benchmark.core.errors import explaining_faults
from benchmark.core.files import write_text
from stages.parameters.profile import Profile, RunStage


def main(name: str, params: str, *arguments: str) -> None:
    if name == "check":
        import_module("adbench.migrations").migrate()
    profile, job = Profile(Path(params)), os.environ.pop(JOB_VARIABLE, None)
    stage = RunStage(name, arguments[0], *map(int, arguments[1:])) if arguments else None
    with (
        tracked([name, params, *arguments]),
        _marking_failure(profile, stage) if stage else nullcontext(),
    ):
        if job and stage:
            import_module("adbench.running.cluster").run_remotely(job, profile, stage)
        else:
            module = "adbench.tracking.track" if name == "track" else f"stages.{name}"
            import_module(module).main(profile, *arguments)


@contextmanager
def _marking_failure(profile: Profile, stage: RunStage) -> Iterator[None]:
    """Leave a mark if the stage fails, so that a report can call it so."""
    from stages.identity.inventory import Inventory

    (mark := Inventory(profile).mark(stage)).unlink(missing_ok=True)
    try:
        yield
    except Exception:
        write_text(mark, Inventory(profile).ticket(stage.run))
        raise


if __name__ == "__main__":
    collect_garbage_less()
    end_with_adbench()
    with explaining_faults():
        main(*sys.argv[1:])
