"""Write the list of the code that adbench ships: `python -m tests.support.shipped`.

It declares that your edits change no score, so the test of unchanged behaviour has to pass. A
method's behaviour version moves when one of its recorded cases has changed or gone.
"""

import json
from pathlib import Path

from benchmark.core.files import fingerprint, write_json
from stages.common.checking import parameters_hash
from stages.common.imports import ImportScanner
from stages.common.profile import Profile, profile_files
from stages.common.recipes import imported_by, make_recipe
from stages.common.shipped import RECIPES_FILE, SHIPPED_FILE, _read, content_hash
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


def recipes_now():
    """The recipe of each run in our profiles. Its `code` is empty if the list above is true."""
    scanner = ImportScanner()
    return {
        parameters_hash(profile, run): make_recipe(profile, run, scanner).model_dump(
            mode="json", exclude={"libraries"}, exclude_defaults=True
        )
        for profile in map(Profile, profile_files(SHIPPED_FILE.parents[2]).values())
        for run in profile.params["runs"]
    }


def shipped():
    return json.loads(SHIPPED_FILE.read_bytes())


if __name__ == "__main__":
    write_json(SHIPPED_FILE, shipped_now(shipped(), recorded()))
    _read.cache_clear()
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in recipes_now().items())
    RECIPES_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")
