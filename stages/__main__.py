"""`python -m stages STAGE PARAMS [ARGUMENT ...]` runs one stage here."""

import importlib
import sys
from pathlib import Path

from benchmark.core.errors import explaining_faults
from stages.common.profile import Profile


def main(stage: str, params: str, *arguments: str) -> None:
    importlib.import_module(f"stages.{stage}").main(Profile(Path(params)), *arguments)


if __name__ == "__main__":
    with explaining_faults():
        main(*sys.argv[1:])
