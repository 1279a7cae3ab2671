"""Write the list of the code that adbench ships: `python -m tests.support.shipped`.

It declares that your edits change no score, so the test of unchanged behaviour has to pass. A
method's behaviour version moves when one of its recorded cases has changed or gone.
"""

import json
from pathlib import Path

from benchmark.core.files import fingerprint, write_json
from stages.common.imports import ImportScanner
from stages.common.recipes import imported_by
from stages.common.shipped import SHIPPED_FILE, content_hash
from tests.support.behaviour import recorded


def shipped_now(before, behaviour):
    """Only a method with recorded behaviour is listed. Any other counts as its user's own."""
    scanner, modules, methods = ImportScanner(), {}, {}
    for method, cases in behaviour.items():
        modules |= imported_by(method, scanner).code
        earlier = before["methods"].get(method, {"version": 1, "cases": []})
        hashes = [fingerprint([], case) for case in cases]
        has_moved = not set(earlier["cases"]) <= set(hashes)
        methods[method] = {"version": earlier["version"] + has_moved, "cases": hashes}
    modules = dict(sorted(modules.items()))
    files = {
        content_hash(Path(scanner.find(name).origin).read_bytes()): code
        for name, code in modules.items()
    }
    return {"methods": methods, "modules": modules, "files": files}


def shipped():
    return json.loads(SHIPPED_FILE.read_bytes())


if __name__ == "__main__":
    write_json(SHIPPED_FILE, shipped_now(shipped(), recorded()))
