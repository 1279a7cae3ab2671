"""Reading YAML as DVC does: version 1.2, in which `1e-5` is a number."""

from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from benchmark.core.errors import BenchmarkError


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        content = YAML(typ="safe").load(path.read_bytes())
    except OSError as error:
        raise BenchmarkError(f"{path}: {error.strerror}.") from None
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = f", line {mark.line + 1}" if mark else ""
        raise BenchmarkError(f"{path}{line}: {getattr(error, 'problem', error)}.") from None
    if not isinstance(content, dict):
        raise BenchmarkError(f"{path}: expected a mapping of names to values.")
    return content
