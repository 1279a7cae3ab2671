"""Serving the MLflow store to this machine alone."""

import os
import sys
from pathlib import Path

from adbench.tracking import track
from adbench.tracking.store import QUIET, tracking_uri
from benchmark.analysis.results import RESULTS_FILE
from benchmark.core.errors import BenchmarkError
from stages.parameters.profile import Profile, profile_files

# By default the server reads a catalogue from the internet, and contacts any Docker on the path.
_OFFLINE = {
    "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
    "MLFLOW_ENABLE_AI_GATEWAY": "false",
    "MLFLOW_MODEL_CATALOG_URI": "",
}


def serve(port: int) -> None:
    for name, file in profile_files(Path()).items():
        try:
            if ((profile := Profile(file)).reports / RESULTS_FILE).exists():
                track.main(profile)
        except BenchmarkError as error:
            print(f"Left out {name}: {error}", file=sys.stderr)
    uri = tracking_uri()
    if uri.startswith(("http:", "https:")):
        print("The runs are on the server that MLFLOW_TRACKING_URI names.")
        return
    folders = [str(Path(sys.executable).parent), *os.environ.get("PATH", "").split(os.pathsep)]
    path = os.pathsep.join(folder for folder in folders if not Path(folder, "docker").exists())
    print(f"Open http://127.0.0.1:{port}, and stop with Ctrl-C.", flush=True)
    command = [sys.executable, "-m", "mlflow", "server", "--backend-store-uri", uri]
    command += ["--host", "127.0.0.1", "--port", str(port), "--workers", "1"]
    os.execve(sys.executable, command, os.environ | QUIET | _OFFLINE | {"PATH": path})
