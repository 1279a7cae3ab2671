"""Telling adbench's own code, which a behaviour version stands for, from anyone else's.

`python -m tests.support.shipped` writes shipped.json and shipped_recipes.json. shipped_before.json
has each module's hashes in version 0.2, and in the commits that made its published scores.
"""

import hashlib
import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from benchmark.core.recipe import Recipe

SHIPPED_FILE = Path(__file__).with_name("shipped.json")
RECIPES_FILE = SHIPPED_FILE.with_name("shipped_recipes.json")


def own_code(code: Mapping[str, str]) -> dict[str, str]:
    """The modules that are the user's, or that differ from ours."""
    ours = _read(SHIPPED_FILE.name)["modules"]
    return {module: found for module, found in code.items() if ours.get(module) != found}


def shipped_recipe(asked: str) -> Recipe | None:
    """The recipe of a run in our own profiles, without its libraries.

    It spares a new workspace the import of torch. `asked` is a hash of the run's parameters.
    """
    found = _read(RECIPES_FILE.name).get(asked)
    return Recipe(**found) if found else None


def shipped_hash(content: bytes) -> str | None:
    """The hash of a file that is ours byte for byte.

    Computing it would not do, because some versions of Python unparse f-strings differently.
    """
    return dict[str, str](_read(SHIPPED_FILE.name)["files"]).get(content_hash(content))


def content_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def behaviour_version(method: str) -> int:
    """The method's behaviour version. A user's may build on any of ours, so it moves with all."""
    versions = {name: m["version"] for name, m in _read(SHIPPED_FILE.name)["methods"].items()}
    return int(versions.get(method) or 1 + sum(version - 1 for version in versions.values()))


def with_identity(recipe: Recipe) -> Recipe:
    """A recipe of version 0.2 in today's form. Every method then had behaviour version 1."""
    if recipe.behaviour is not None:
        return recipe
    ours = _read("shipped_before.json")
    code = {name: found for name, found in recipe.code.items() if found not in ours.get(name, [])}
    return recipe.model_copy(update={"code": code, "behaviour": 1})


@cache
def _read(name: str) -> Any:
    return json.loads(SHIPPED_FILE.with_name(name).read_bytes())
