"""Serving the MLflow store to this machine alone."""

import os
import socket
import sys
from pathlib import Path
from urllib.parse import quote, urlencode

from adbench.tracking import track
from adbench.tracking.entries import LEADERBOARD
from adbench.tracking.store import QUIET, tracking_uri
from benchmark.analysis.results import RESULTS_FILE
from benchmark.core.errors import BenchmarkError
from stages.parameters.entries import profile_files
from stages.parameters.profile import Profile

# By default the server reads a catalogue from the internet, and contacts any Docker on the path.
_OFFLINE = {
    "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
    "MLFLOW_ENABLE_AI_GATEWAY": "false",
    "MLFLOW_MODEL_CATALOG_URI": "",
}
_FIRST_VIEW = {
    "workflowType": "machine_learning",
    "orderByKey": "metrics.`test_f1`",
    "orderByAsc": "false",
    "searchFilter": f"tags.`{LEADERBOARD}` = 'true' and tags.`{track.CURRENT}` = 'true' "
    "and attributes.status = 'FINISHED'",
    "selectedColumns": "metrics.`test_f1`,metrics.`test_accuracy`,metrics.`validation_f1`",
}


def serve(port: int) -> None:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise BenchmarkError(f"Port {port}: {cause}. Choose another with --port.") from None
    views, query = {}, urlencode(_FIRST_VIEW, quote_via=quote)
    for name, file in profile_files(Path()).items():
        try:
            if ((profile := Profile(file)).reports / RESULTS_FILE).exists():
                views[name] = f"/#/experiments/{track.main(profile)}/runs?{query}"
        except BenchmarkError as error:
            print(f"Left out {name}: {error}", file=sys.stderr)
    uri = tracking_uri()
    if uri.startswith(("http:", "https:")):
        print("The runs are on the server that MLFLOW_TRACKING_URI names.")
        return
    folders = [str(Path(sys.executable).parent), *os.environ.get("PATH", "").split(os.pathsep)]
    path = os.pathsep.join(folder for folder in folders if not Path(folder, "docker").exists())
    print("Each address opens a leaderboard's runs by test F1. Stop with Ctrl-C.")
    for name, view in (views or {"No results yet": ""}).items():
        print(f"{name}: http://127.0.0.1:{port}{view}", flush=True)
    command = [sys.executable, "-m", "mlflow", "server", "--backend-store-uri", uri]
    command += ["--host", "127.0.0.1", "--port", str(port), "--workers", "1"]
    os.execve(sys.executable, command, os.environ | QUIET | _OFFLINE | {"PATH": path})
