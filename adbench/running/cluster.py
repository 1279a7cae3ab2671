"""Running a stage as a Ray task, on a worker that shares no disk with this machine.

DVC still runs the stage's command here. The command sends the code and inputs, waits, and writes
the outputs, so the lock file is the one that a local run would leave.
"""

import json
import os
import socket
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, chdir
from pathlib import Path
from typing import Any

from adbench.running import worker
from adbench.workspace import CODE
from benchmark.core.errors import BenchmarkError, first_line
from benchmark.core.files import replacing_folder
from benchmark.data.answer_key import KEY_FILE
from benchmark.data.sources import obtain
from stages.fetch import wanted
from stages.identity.inventory import Inventory
from stages.identity.machine import COMMIT_VARIABLE, git_commit
from stages.identity.shipped import LIBRARY
from stages.parameters.profile import Profile, RunStage

RETRIES = 3
_CONNECT_SECONDS = 5


def cluster_slots(address: str) -> int:
    """How many stages the cluster can run at once."""
    ray = _connect(address)
    resources = ray.cluster_resources()
    ray.shutdown()
    return max(int(resources.get("GPU") or resources.get("CPU", 1)), 1)


def run_remotely(job_text: str, profile: Profile, stage: RunStage) -> None:
    job = json.loads(job_text)
    ray = _connect(job["address"])
    ray.cloudpickle.register_pickle_by_value(worker)  # workers have the libraries, not this code
    gpus = 1 if ray.cluster_resources().get("GPU") else 0
    # One call per process, because the task imports the code that it was sent.
    task = ray.remote(num_cpus=1, num_gpus=gpus, max_retries=RETRIES, max_calls=1)(worker.run_stage)
    arguments = [stage.kind, str(profile.file), stage.run, *[str(stage.num)] * bool(stage.num)]
    seeds = [] if stage.kind == "sensitivity" else [str(profile.seeds_folder(stage))]
    outputs, ticket = [*job["outputs"], *seeds], profile.ticket_file(stage.run)
    with chdir(LIBRARY):
        files = worker.pack(CODE)
    inputs = [str(profile.file), str(ticket), *job["inputs"], *seeds]
    for other in profile.sources_of(profile.runs[stage.run]):
        inputs += [str(obtain(*file)) for file in wanted(other)]
        if other.name == profile.runs[stage.run].trained_in:
            trained = other.output_folder(RunStage("train", stage.run))
            inputs += map(str, [other.model_folder(stage.run), trained, other.reports / KEY_FILE])
    files |= worker.pack([*inputs, *Inventory(profile).own_files(stage.run)])
    variables = {COMMIT_VARIABLE: git_commit() or ""}
    try:
        outcome = ray.get(task.remote(files, arguments, outputs, variables))
    except ray.exceptions.RayError as error:
        cause = first_line(getattr(error, "cause", None) or error)
        raise BenchmarkError(f"The stage failed on the Ray cluster: {cause}") from error
    if isinstance(outcome, str):
        raise BenchmarkError(outcome)
    if ticket.read_bytes() != files[str(ticket)]:
        raise BenchmarkError(f"{stage.run} was changed meanwhile. Run `adbench repro` again.")
    _write_outputs(outcome, outputs)


def _write_outputs(files: Mapping[str, bytes], folders: Sequence[str]) -> None:
    with ExitStack() as outputs:  # no output is replaced until all are written
        for folder in map(Path, folders):
            own = {name: data for name, data in files.items() if Path(name).is_relative_to(folder)}
            inside = {str(Path(name).relative_to(folder)): data for name, data in own.items()}
            worker.unpack(inside, outputs.enter_context(replacing_folder(folder)))


def _connect(address: str) -> Any:
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    try:
        import ray
    except ImportError:
        raise BenchmarkError("--ray needs the `ray` extra: pip install ray==2.61.0") from None
    host, _, port = address.rpartition("://")[2].rpartition(":")
    if address != "auto" and not (host and port.isdecimal()):
        raise BenchmarkError(f"Expected a Ray address like HOST:PORT, or auto; got {address!r}.")
    try:
        if address != "auto":  # Ray itself would keep trying for minutes
            socket.create_connection((host.strip("[]"), int(port)), _CONNECT_SECONDS).close()
        ray.init(address, logging_level="ERROR")
    except (OSError, OverflowError, ValueError, RuntimeError) as error:
        raise BenchmarkError(
            f"No Ray cluster answers at {address}: {first_line(error)}. Start one with "
            "`ray start --head`, and run this on one of its nodes, with its token."
        ) from error
    return ray
