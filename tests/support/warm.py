"""Running `python -m MODULE` in a fork of a process that has imported the large libraries.

Importing them takes most of a stage's time. adbench itself is imported anew by each fork, so a
command shares no state with another. The modules that a command starts, DVC's stages among them,
run this way too.
"""

import gc
import json
import os
import runpy
import select
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
import traceback
from functools import cache
from importlib import import_module
from pathlib import Path

LIBRARIES = """
    alembic.command dulwich.client dulwich.index dvc.cli dvc.cli.parser dvc.repo.reproduce
    dvc_render fontTools.subset matplotlib.backends.backend_agg matplotlib.backends.backend_pdf
    matplotlib.figure matplotlib.style mlflow.store.tracking.sqlalchemy_workspace_store networkx
    pandas pydantic.dataclasses pydantic.main ruamel.yaml scipy.stats scmrepo.git sklearn.svm
    skops.io sqlalchemy.dialects.sqlite torch._dynamo transformers.models.auto.tokenization_auto
    transformers.models.bert.modeling_bert transformers.trainer typer
"""


def run(address, command, cwd, environment, streams=(0, 1, 2)):
    """The exit status of `python -m COMMAND`. `streams` are three file descriptors."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(address)
        socket.send_fds(connection, [b"."], streams)
        connection.sendall(
            json.dumps([command, str(Path(cwd).resolve()), dict(environment)]).encode() + b"\n"
        )
        return int(connection.recv(16) or 1)


def forked(command, address):
    """The command, but run by the server if it is `python -m MODULE`."""
    is_module = isinstance(command, list) and command[:2] == [sys.executable, "-m"]
    return [sys.executable, "-PS", __file__, address, *command[2:]] if is_module else command


@cache
def server(python):
    """The address of a server that runs in this interpreter, and what keeps it alive."""
    folder = tempfile.TemporaryDirectory(prefix="adbench-")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = subprocess.Popen([python, "-P", __file__, f"{folder.name}/socket"], **pipes)
    assert process.stdout.readline() == b"ready\n"
    return f"{folder.name}/socket", process, folder


def _serve(address):
    """It ends when its standard input closes, which is when the tests end."""
    for name in LIBRARIES.split():
        import_module(name)
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    listener = socket.create_server(address, family=socket.AF_UNIX)
    print("ready", flush=True)
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        with listener.accept()[0] as connection:
            if not os.fork():
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                status = _answer(connection, address)
                sys.stdout.flush()
                connection.sendall(str(status).encode())
                os._exit(0)


def _answer(connection, address):
    from dvc.stage import run as stages

    def run_stage(_shell, command, cwd, env, **_):
        sys.stdout.flush()
        if status := run(address, shlex.split(command)[2:], cwd, env):
            raise stages.StageCmdFailedError(command, status)

    def start(process, command, *arguments, _start=subprocess.Popen.__init__, **options):
        _start(process, forked(command, address), *arguments, **options)

    stages._run, subprocess.Popen.__init__ = run_stage, start
    for number, descriptor in enumerate(socket.recv_fds(connection, 1, 3)[1]):
        os.dup2(descriptor, number)
    sys.argv, cwd, environment = json.loads(connection.makefile().readline())
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    sys.path[:0] = map(os.path.abspath, [cwd, *environment.get("PYTHONPATH", "").split(os.pathsep)])
    try:
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    except SystemExit as end:
        if isinstance(end.code, str):
            print(end.code, file=sys.stderr)
        return int(bool(end.code))
    except BaseException:
        traceback.print_exc()
        return 1
    return 0


if __name__ == "__main__":
    address, *command = sys.argv[1:]
    sys.exit(run(address, command, os.curdir, os.environ) if command else _serve(address))
