"""A real Ray cluster that talks to nothing but loopback."""

import os
import secrets
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil
from huggingface_hub.constants import HF_HOME

from tests.support.servers import free_port
from tests.support.workspace import kill_tree, wait_for


@contextmanager
def ray_cluster():
    """Yields its address, a driver's environment, its checkpoint folder and its process."""
    with tempfile.TemporaryDirectory(
        prefix="ray", dir="/tmp"
    ) as home:  # socket paths must be short
        # Without this file Ray asks the clouds' metadata addresses where it runs, even with usage
        # statistics off.
        Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        variables = {
            "HOME": home,
            "HF_HOME": HF_HOME,
            "RAY_AUTH_MODE": "token",
            "RAY_AUTH_TOKEN": secrets.token_hex(32),
            "RAY_TMPDIR": home,
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # on any system, this means loopback alone
            "RAY_worker_niceness": "0",  # By default, other tests would starve its workers.
        }
        port, checkpoints = free_port(), Path(home, "checkpoints")
        command = [Path(sys.executable).with_name("ray"), "start", "--head", "--block"]
        command += ["--node-ip-address=127.0.0.1", f"--port={port}", "--num-cpus=2", "--num-gpus=0"]
        command += ["--include-dashboard=false", "--disable-usage-stats"]
        command += ["--object-store-memory=500000000"]
        log = Path(home, "log")
        with log.open("w") as output:
            head = subprocess.Popen(
                command,
                cwd=home,
                env=os.environ
                | variables
                | {
                    "ADBENCH_CHECKPOINTS": str(checkpoints),
                    "PYTHONPATH": "",
                    "PYTHONUNBUFFERED": "1",
                },
                stdout=output,
                stderr=output,
            )
        try:
            wait_for(lambda: "Ray runtime started" in log.read_text(), head, log=log)
            yield f"127.0.0.1:{port}", variables, checkpoints, psutil.Process(head.pid)
        finally:
            kill_tree(head.pid)
            head.wait()
