"""Hashing files, and telling the code that adbench ships from anyone else's.

`python -m tests.support.shipped` writes shipped.json.
"""

import ast
import hashlib
import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from benchmark.core.files import files_under, fingerprint

LIBRARY = Path(__file__).parents[2]
"""The folder that holds `baselines`, `benchmark` and `stages`: a checkout, or in the package."""
SHIPPED_FILE = Path(__file__).with_name("shipped.json")
JUDGING = ("benchmark/analysis", "benchmark/core/metrics.py", "benchmark/core/weighting.py")
SHIPPED, ABSENT, WRITTEN = "shipped", "absent", "written"
"""What stands for a hash if a file is ours, does not exist, or is an output of the run."""


@cache
def shipped() -> dict[str, Any]:
    return dict(json.loads(SHIPPED_FILE.read_bytes()))


def version_of(method: str) -> int:
    """The method's version. A user's may build on any of ours, so it moves with all."""
    versions = {name: each["version"] for name, each in shipped()["methods"].items()}
    return int(versions.get(method) or 1 + sum(version - 1 for version in versions.values()))


def code_of(method: str) -> list[str]:
    """The files that are known to be the method's code before it has run."""
    own = shipped()["methods"].get(method, {}).get("files", [f"baselines/{method}.py"])
    return [*shipped()["common"], *own]


def located(name: str) -> Path:
    """Where a file lies. A workspace's method goes before ours, and our other code before its."""
    own, ours = Path(name), LIBRARY / name
    is_code = own.suffix == ".py" and ours.exists()
    return ours if is_code and not (own.parent.name == "baselines" and own.exists()) else own


def hash_now(name: str) -> str:
    """A hash of a file, a folder, or with a last slash of the names in a folder."""
    if not (path := located(name)).exists():
        return ABSENT
    if name.endswith("/"):
        return fingerprint([], sorted(x.name for x in path.iterdir() if x.name[0] not in "._"))
    if path.suffix != ".py":
        return fingerprint(
            [path], [file.relative_to(path).as_posix() for file in files_under(path)]
        )
    # The bytes come first, because some versions of Python write a syntax tree otherwise.
    ours, content = shipped()["files"].get(name, []), path.read_bytes()
    return (
        SHIPPED if short_hash(content) in ours or tree_hash(content) in ours else tree_hash(content)
    )


@cache
def tree_hash(source: bytes) -> str:
    """A hash of a module in which comments and layout do not count, and docstrings do."""
    with suppress(SyntaxError, ValueError):
        source = ast.unparse(ast.parse(source)).encode()
    return short_hash(source)


def short_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def library_hash(*names: str) -> str:
    return fingerprint([LIBRARY / name for name in names])
