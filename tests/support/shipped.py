"""Write the list of the code that adbench ships: `python -m tests.support.shipped`.

It declares that your edits change no score, so the test of unchanged behaviour has to pass. A
method's version moves when one of its recorded cases has changed or gone.
"""

import ast
from pathlib import Path

from benchmark.core.files import fingerprint, write_json
from stages.identity.shipped import (
    JUDGING,
    LIBRARY,
    SHIPPED_FILE,
    library_hash,
    shipped,
    short_hash,
    tree_hash,
)
from tests.support.behaviour import recorded

# These decide what a run is given and what is stored of it. Other code of the stages only keeps
# the books.
STAGES = [f"stages/{name}.py" for name in ("borrowing", "train", "sensitivity", "scalability")]


def imported_by(name, found=None):
    """A file, with all files of `baselines` and `benchmark.core` that it imports."""
    found = found or {name}
    for node in ast.walk(ast.parse((LIBRARY / name).read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith(
            ("baselines", "benchmark.core")
        ):
            for module in (node.module, *(f"{node.module}.{each.name}" for each in node.names)):
                file = f"{module.replace('.', '/')}.py"
                if file not in found and (LIBRARY / file).exists():
                    found.add(file)
                    imported_by(file, found)
    return found


def shipped_now(before, behaviour):
    """Only a method with recorded behaviour is listed. Any other counts as its user's own."""
    common = set().union(*map(imported_by, STAGES))
    common |= {
        path.relative_to(LIBRARY).as_posix() for path in LIBRARY.glob("baselines/**/__init__.py")
    }
    methods = {}
    for method, cases in behaviour.items():
        earlier = before["methods"].get(method, {"version": 1, "cases": []})
        hashes = [fingerprint([], case) for case in cases]
        methods[method] = {
            "version": earlier["version"] + (not set(earlier["cases"]) <= set(hashes)),
            "cases": hashes,
            "files": sorted(imported_by(f"baselines/{method}.py") - common),
        }
    shared = [
        *Path(LIBRARY, "baselines/common").rglob("*.py"),
        *Path(LIBRARY, "benchmark/core").glob("*.py"),
    ]
    names = common.union(*(each["files"] for each in methods.values()))
    names |= {path.relative_to(LIBRARY).as_posix() for path in shared}
    contents = {name: (LIBRARY / name).read_bytes() for name in sorted(names)}
    return {
        "methods": methods,
        "common": sorted(common),
        "files": {name: [short_hash(each), tree_hash(each)] for name, each in contents.items()},
        "judging": library_hash(*JUDGING),
    }


if __name__ == "__main__":
    write_json(SHIPPED_FILE, shipped_now(shipped(), recorded()))
