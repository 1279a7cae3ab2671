"""The `adbench` command."""

import io
import os
import signal
import sys

from adbench.commands import app
from benchmark.core.errors import BenchmarkError


def main() -> None:
    # As an exception, so that stages under way are stopped too.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack a sense's characters
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="adbench")
    except (BenchmarkError, OSError) as error:
        if os.environ.get("ADBENCH_DEBUG"):
            raise
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
