"""Keeps the names of version 0.1 importable where they were. moved.toml lists them."""

import tomllib
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

_PACKAGES = ("adbench.", "baselines.", "benchmark.", "stages.")


def new_homes(module: str) -> list[str]:
    """The modules that now hold what `module` held; none if it has not moved."""
    return list(_table()["modules"].get(module, [])) if module.startswith(_PACKAGES) else []


class MovedModules:
    """An import hook. It goes first, because a workspace of version 0.1 still has the old files."""

    def find_spec(self, name: str, *_: Any) -> Any:
        loader: Any = self
        return ModuleSpec(name, loader) if new_homes(name) else None

    def create_module(self, spec: ModuleSpec) -> None:
        """Return nothing, so that Python makes an empty module."""

    def exec_module(self, module: ModuleType) -> None:
        names = vars(module)
        for home in map(import_module, new_homes(module.__name__)):
            names |= {name: value for name, value in vars(home).items() if name[:2] != "__"}
        names |= {old: names[new] for old, new in _table()["names"].items() if new in names}


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
