"""A workspace, driven through its commands as a user drives it."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from ruamel.yaml import YAML

from adbench.starting.new_workspace import make_workspace
from adbench.workspace import BUNDLED
from benchmark.core.files import write_text
from benchmark.core.yaml_files import read_yaml
from tests.support import warm

PROGRAMS = Path(sys.executable).parent
LIGHT_RUNS = {"most_frequent": {"method": "most_frequent"}, "bm25": {"method": "bm25"}}


class Workspace:
    def __init__(self, folder, programs=PROGRAMS):
        """`programs` is the `bin` folder of the environment to use."""
        self.folder, self.programs = folder, programs
        self.reports = folder / "reports/demo"
        self.variables = {}

    @classmethod
    def new(cls, folder, **sections):
        """The demo profile alone, because DVC takes seconds to read the others."""
        make_workspace(folder, with_scores=False)
        shutil.rmtree(folder / "profiles")
        (workspace := cls(folder)).configure(**sections)
        return workspace

    @classmethod
    def light(cls, folder, **sections):
        """Without neural methods, whose every stage takes seconds to start."""
        workspace = cls.new(folder, runs=LIGHT_RUNS, scalability={"encoders": []})
        workspace.configure(**sections)
        return workspace

    def copy(self, folder):
        shutil.copytree(self.folder, folder, symlinks=True)
        (copy := Workspace(folder, self.programs)).variables = self.variables
        return copy

    def configure(self, **sections):
        """Replace sections of `params.yaml`."""
        yaml, file = YAML(), self.folder / "params.yaml"
        params = yaml.load(file)
        params.update(sections)
        yaml.dump(params, file)

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        assert old in text
        (self.folder / name).write_text(text.replace(old, new))

    def environment(self, variables=None):
        path = f"{self.programs}{os.pathsep}{os.environ['PATH']}"
        return os.environ | {"PATH": path, "PYTHONPATH": ""} | self.variables | (variables or {})

    def start(self, *command, variables=None, **options):
        """`command` begins with a module, such as `adbench` or `dvc`."""
        return subprocess.Popen(
            [self.programs / "python", "-m", *map(str, command)],
            cwd=self.folder,
            env=self.environment(variables),
            text=True,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT} | options,
        )

    def run(self, *command, fails=False, cold=False, variables=None, stderr=None, **options):
        """What the command printed. Even a failure must show no traceback.

        Only a `cold` one gets a new interpreter. `fails=None` allows either end.
        """
        if cold or options:
            options["stderr"] = stderr or subprocess.STDOUT
            process = self.start(*command, variables=variables, **options)
            output, status = process.communicate()[0], process.returncode
        else:
            address, command = warm.server(self.programs / "python")[0], list(map(str, command))
            with tempfile.TemporaryFile("w+") as file, Path(os.devnull).open("r+") as null:
                streams = [each.fileno() for each in (null, file, null if stderr else file)]
                status = warm.run(
                    address, command, self.folder, self.environment(variables), streams
                )
                file.seek(0)
                output = file.read()
        assert fails in (None, bool(status)) and "Traceback" not in output, output
        return output

    def commit(self):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for command in (["add", "--all"], [*identity, "commit", "--quiet", "--message", "test"]):
            subprocess.run(["git", *command], cwd=self.folder, check=True)

    def git(self, *arguments):
        return subprocess.check_output(["git", *arguments], cwd=self.folder, text=True).strip()

    def clone(self, folder):
        self.git("clone", "--quiet", ".", str(folder))
        return Workspace(folder, self.programs)

    def write(self, name, text):
        write_text(self.folder / name, text)

    def own_copy(self, method):
        """Put one of adbench's methods into the workspace, to edit it."""
        shutil.copy(BUNDLED / f"baselines/{method}.py", self.folder / "baselines")

    def is_up_to_date(self):
        status = json.loads(self.run("dvc", "status", "--json", "dvc.yaml"))
        return status == {"check": ["always changed"]}

    def record(self, run):
        return json.loads((self.reports / "runs/train" / run / "run.json").read_text())

    def metrics(self):
        return json.loads((self.reports / "metrics.json").read_text())

    def scores(self):
        files = self.reports.glob("runs/*/*/scores.json")
        return {str(file.parent.relative_to(self.reports)): file.read_bytes() for file in files}

    def forget(self, *results):
        """Lose results, such as `train/bm25`, so thoroughly that their stages have to run."""
        cache, stages = self.folder / ".dvc/cache", read_yaml(self.folder / "dvc.lock")["stages"]
        shutil.rmtree(cache / "runs", ignore_errors=True)
        for name in results:
            shutil.rmtree(self.reports / "runs" / name)
            shutil.rmtree(self.folder / "work/demo/runs" / name)
            if name.startswith("train/"):
                shutil.rmtree(self.folder / "work/demo/seeds" / Path(name).name)
            md5 = stages[name.replace("/", "@")]["outs"][-1]["md5"]
            (cache / "files/md5" / md5[:2] / md5[2:]).unlink()


def stages_run(output):
    return set(re.findall(r"Running stage '(.+?)'", output))


def trained(output):
    return {stage[6:] for stage in stages_run(output) if stage.startswith("train@")}


def wait_for(find, process, seconds=300, log=None):
    """What `find` returns, once it finds something while `process` runs."""
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert process.poll() is None, log.read_text() if log else process.communicate()[0]
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def kill_tree(pid):
    """`kill -9` for a process and all that it started."""
    with suppress(psutil.NoSuchProcess):
        for process in [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
