"""The `adbench` command."""

import io
import signal
import sys

from adbench.commands import app
from adbench.running.processes import collect_garbage_less
from benchmark.core.errors import explaining_faults


def main() -> None:
    collect_garbage_less()
    # SIGTERM becomes SystemExit, so that the stages under way are stopped too.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack a sense's characters
        sys.stdout.reconfigure(errors="backslashreplace")
    with explaining_faults():
        app(prog_name="adbench")


if __name__ == "__main__":
    main()
