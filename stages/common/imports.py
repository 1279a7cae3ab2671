"""Which project modules and libraries a module imports, found without running any of them."""

import ast
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property
from importlib import metadata
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import NamedTuple

from benchmark.moved import new_homes
from stages.common.shipped import content_hash, shipped_hash

Parsed = tuple[str, list[str]]
"""A module's hash, and the names that it imports."""
_PARSER = sys.version.encode() + Path(__file__).read_bytes()
_LIBRARY = ("baselines", "benchmark", "stages")
_INSTALLED = {"site-packages", "dist-packages"}
# Asking Python which distribution holds a module takes a second.
_DISTRIBUTIONS = {"ruamel": "ruamel.yaml", "sklearn": "scikit-learn"}
# A method that imports only the first of these still computes with the others.
_COMPUTES_WITH = {
    "sentence_transformers": ["transformers"],
    "transformers": ["tokenizers", "torch"],
    "sklearn": ["scipy"],
    "scipy": ["numpy"],
    "pandas": ["numpy"],
}


class Imported(NamedTuple):
    code: dict[str, str]
    """A hash of each project module, without comments and docstrings."""
    libraries: dict[str, str]
    """Each library's version, without a local suffix such as `+cpu`."""


class ImportScanner:
    """Finds imports. It reads each file once, so make a new one to see an edit.

    `parsed` holds what it has found in each content, and may come from an earlier scanner.
    """

    def __init__(self, parsed: Mapping[str, Parsed] | None = None) -> None:
        self._earlier = parsed or {}
        self.parsed: dict[str, Parsed] = {}
        self._read, self._versions = cache(self._read_file), cache(self._library_versions)
        self.find = cache(self._find)

    def scan(self, roots: Iterable[str]) -> Imported:
        """`roots` and all that they import, directly or not, inside functions too."""
        code: dict[str, str] = {}
        libraries: dict[str, str] = {}
        waiting, seen = list(roots), set()
        while waiting:
            name = waiting.pop()
            top = name.partition(".")[0]
            if name in seen or not name or top in sys.stdlib_module_names:
                continue
            seen.add(name)
            libraries |= self._versions(top)
            waiting += [name.rpartition(".")[0], *new_homes(name), *_COMPUTES_WITH.get(name, [])]
            if (spec := self.find(name)) and spec.origin:
                code[name], imports = self._read(spec.origin, spec.parent or "")
                waiting += imports
        return Imported(dict(sorted(code.items())), dict(sorted(libraries.items())))

    def _read_file(self, file: str, package: str) -> Parsed:
        content = Path(file).read_bytes()
        key = content_hash(content + package.encode() + _PARSER)
        self.parsed[key] = self._earlier.get(key) or _parse(content, package)
        return shipped_hash(content) or self.parsed[key][0], self.parsed[key][1]

    def _find(self, name: str) -> ModuleSpec | None:
        """Where a project module lies. None for a library, and for a name that is no module."""
        parent, _, last = name.rpartition(".")
        if not parent:
            spec = PathFinder.find_spec(name)
            places = [spec.origin] if spec and spec.origin else _folders(spec)
            is_installed = any(_INSTALLED & set(Path(place).parts) for place in places)
            return None if is_installed and name not in _LIBRARY else spec
        if not (package := self.find(parent)):
            return None
        # A workspace adds its own folder to the path of `baselines`.
        folders = getattr(sys.modules.get(parent), "__path__", None) or _folders(package)
        found = PathFinder.find_spec(last, list(folders))
        if found:
            found.name = name
        return found

    def _library_versions(self, module: str) -> dict[str, str]:
        if module in _LIBRARY:
            return {}
        with suppress(metadata.PackageNotFoundError):
            return _version(_DISTRIBUTIONS.get(module, module))
        holders = [] if self.find(module) else self._holders.get(module, [])
        return {name: number for holder in holders for name, number in _version(holder).items()}

    @cached_property
    def _holders(self) -> Mapping[str, list[str]]:
        return metadata.packages_distributions()


def _version(distribution: str) -> dict[str, str]:
    return {distribution: metadata.version(distribution).partition("+")[0]}


def _folders(spec: ModuleSpec | None) -> list[str]:
    return list(spec.submodule_search_locations or []) if spec else []


@cache  # a training stage scans its code at the start, after each seed and at the end
def _parse(content: bytes, package: str) -> Parsed:
    imports = []
    with suppress(SyntaxError, ValueError):  # importing it will say where the fault is
        tree = ast.parse(content)
        imports = list(_strip_docstrings_and_list_imports(tree, package))
        content = ast.unparse(tree).encode()
    return content_hash(content), imports


def _strip_docstrings_and_list_imports(node: ast.AST, package: str) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    if isinstance(node, ast.ImportFrom):
        base = package.rsplit(".", node.level - 1)[0] if node.level else ""
        module = ".".join(filter(None, [base, node.module]))
        yield from (f"{module}.{alias.name}".strip(".") for alias in node.names)
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        block = getattr(node, field, [])
        block[:] = [statement for statement in block if not _does_nothing(statement)]
        for statement in block:
            yield from _strip_docstrings_and_list_imports(statement, package)


def _does_nothing(statement: ast.AST) -> bool:
    is_constant = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_constant or isinstance(statement, ast.Pass)
