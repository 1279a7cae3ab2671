"""Noting what a run reads, through Python's audit hook. Native code opens files unseen."""

import ast
import filecmp
import json
import os
import re
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import metadata
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from benchmark.core.errors import BenchmarkError
from stages.identity.shipped import LIBRARY, SHIPPED, WRITTEN, hash_now, located

# Importing torch reads the source of every caller on the stack, so that of the bookkeeping too.
_NO_INPUT = re.compile(
    r"^(work/|adbench/|stages/identity/|baselines/$)"
    r"|(^|/)(\.git|\.dvc|__pycache__|\w+-packages|lib/python[\d.]+)/"
)
_OURS = ("adbench", "baselines", "benchmark", "stages")
_NUMERIC = ("numpy", "scipy", "sklearn", "tokenizers", "torch", "transformers")
_DISTRIBUTIONS = {"ruamel": "ruamel.yaml", "sklearn": "scikit-learn"}
_SNAPSHOT = re.compile(r"/models--([^/]+)/snapshots/([0-9a-f]{40})/")
_watching: list["Reads"] = []
_noting = threading.local()


class Reads:
    """The files that were opened while this was `watching`, each hashed when it first was.

    Opening `labels` or a copy fails. `log` gets each entry at once, so that it survives a kill.
    """

    def __init__(self, labels: Iterable[Path] = (), log: Path | None = None) -> None:
        self.files: dict[str, str] = {}
        self.snapshots: dict[str, str] = {}
        """The commit of each Hub model that was opened."""
        self._labels = {os.path.realpath(file): _size(str(file)) for file in labels}
        self._log, self._fault, self._modules = log, "", set[str]()

    @contextmanager
    def watching(self) -> Iterator[None]:
        _watching.append(self)
        try:
            yield
        finally:
            _watching.remove(self)
        here = f"{Path.cwd()}/"
        for name in sorted(sys.modules.keys() - self._modules):  # It may have been imported before.
            self._modules.add(name)
            file = str(getattr(sys.modules.get(name), "__dict__", {}).get("__file__") or "")
            is_own = file.startswith(here) and "-packages/" not in file
            is_own &= name.partition(".")[0] not in (*_OURS, "__main__", "__mp_main__")
            if is_own or (file and name.startswith("baselines.")):
                self.note(file)
        for name in self._imported():  # The stage itself may have loaded these of ours.
            if name.startswith(("benchmark.", "stages.")) and name in sys.modules:
                self.note(str(sys.modules[name].__file__))
        if self._fault:  # The method may have caught the error.
            raise BenchmarkError(self._fault)

    def note(self, path: str, *, is_written: bool = False, is_listed: bool = False) -> None:
        self.refuse_labels(path)
        if found := _SNAPSHOT.search(path):
            self.snapshots[found[1].replace("--", "/")] = found[2]
        elif name := _name_of(path):
            name += "/" * is_listed
            if is_written or name not in self.files:
                self.add(name, WRITTEN if is_written else hash_now(name))

    def refuse_labels(self, path: str) -> None:
        size = _size(path)
        as_large = (file for file, own in self._labels.items() if own == size > 0)
        is_copy = any(filecmp.cmp(path, file, shallow=False) for file in as_large)
        if is_copy or os.path.realpath(path) in self._labels:
            self._fault = f"The run reads {os.path.relpath(path)}, which holds the test labels."
            raise BenchmarkError(self._fault)

    def add(self, name: str, found: str) -> None:
        self.files[name] = found
        if self._log and found not in (SHIPPED, WRITTEN):
            self._log.parent.mkdir(parents=True, exist_ok=True)
            with self._log.open("a") as file:
                print(json.dumps([name, found]), file=file)

    def libraries(self) -> dict[str, str]:
        """The versions of the numeric libraries in use, and of those that a user's code imports."""
        names = {name for name in _NUMERIC if name in sys.modules}
        names |= {name.partition(".")[0] for name in self._imported()}
        names -= {*sys.stdlib_module_names, *_OURS}
        return versions_of(_DISTRIBUTIONS.get(name, name) for name in names)

    def _imported(self) -> Iterator[str]:
        """The modules that a user's code names in its imports."""
        for name in [x for x, found in self.files.items() if x[-3:] == ".py" and found != SHIPPED]:
            with suppress(OSError, SyntaxError, ValueError):
                for node in ast.walk(ast.parse(located(name).read_bytes())):
                    if isinstance(node, ast.Import | ast.ImportFrom):
                        yield getattr(node, "module", None) or node.names[0].name


def versions_of(distributions: Iterable[str]) -> dict[str, str]:
    """Those that are installed, without a local suffix such as `+cpu`."""
    return {name: found for name in sorted(distributions) if (found := _version(name))}


@cache
def _version(distribution: str) -> str | None:
    with suppress(metadata.PackageNotFoundError):
        return metadata.version(distribution).partition("+")[0]
    return None


def _size(path: str) -> int:
    return os.path.getsize(path) if os.path.isfile(path) else 0  # noqa: PTH113, PTH202


def _name_of(path: str) -> str | None:
    """What a recipe calls the file, if it is an input: of the workspace, or anyone's own code."""
    with suppress(ValueError):
        path = source_from_cache(path) if path.endswith(".pyc") else path
    file = Path(os.path.abspath(path))  # noqa: PTH100 - A linked folder stays in the workspace.
    roots = [LIBRARY] * (file.suffix == ".py") + [Path.cwd()]
    name = next((file.relative_to(root) for root in roots if file.is_relative_to(root)), file)
    if name.is_absolute() and file.suffix != ".py":
        return None
    return name.as_posix() if name.parts and not _NO_INPUT.search(f"{name.as_posix()}/") else None


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if not _watching or event not in ("open", "os.listdir", "os.scandir") or vars(_noting):
        return
    is_listed = event != "open"
    path = os.fsdecode(arguments[0]) if isinstance(arguments[0], str | bytes | os.PathLike) else ""
    if path and not (is_listed and os.path.abspath(path) in sys.path_importer_cache):  # noqa: PTH100
        is_written = not is_listed and bool(arguments[2] & (os.O_WRONLY | os.O_CREAT))
        _noting.is_busy = True  # Hashing opens files too.
        try:
            _watching[-1].note(path, is_written=is_written, is_listed=is_listed)
        finally:
            del _noting.is_busy


sys.addaudithook(_audit)
