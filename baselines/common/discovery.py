"""Finding a method's class from the name of its file."""

import importlib
import inspect
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import baselines
from benchmark.core.errors import BenchmarkError, did_you_mean, failed_import, first_line


def method_names() -> list[str]:
    files = (file for folder in baselines.__path__ for file in Path(folder).glob("[!_.]*.py"))
    return sorted({file.stem for file in files})


def check_method_exists(name: str) -> None:
    if name not in method_names():
        hint = did_you_mean(name, method_names()) or f" Start it with `adbench new {name}`."
        raise BenchmarkError(f"There is no {method_file(name)}.{hint}")


def method_file(name: str) -> str:
    """The file as messages name it."""
    return f"baselines/{name}.py"


def method_class(name: str) -> type[Any]:
    """The one public class in `baselines/<name>.py` that has a `score` method."""
    check_method_exists(name)
    with blaming(name, "import"):
        module = importlib.import_module(f"baselines.{name}")
    found = [
        member
        for title, member in inspect.getmembers(module, inspect.isclass)
        if member.__module__ == module.__name__ and title[0] != "_" and hasattr(member, "score")
    ]
    if len(found) != 1 or not hasattr(found[0], "fit"):
        got = ", ".join(member.__name__ for member in found) or "none"
        raise BenchmarkError(
            f"{method_file(name)}: expected one public class with `fit` and `score`; "
            f"classes with `score`: {got}."
        )
    return found[0]


@contextmanager
def blaming(name: str, action: str) -> Iterator[None]:
    """Report what goes wrong inside a method with its file and line."""
    try:
        yield
    except BenchmarkError as error:
        raise BenchmarkError(f"{method_file(name)}: {error}") from error
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and (cause := failed_import(error)):
            raise BenchmarkError(f"{method_file(name)}: {cause}") from error
        files = [Path(folder, f"{name}.py") for folder in baselines.__path__]
        places = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
        line = next((line for file, line in reversed(places) if Path(file) in files), None)
        raise BenchmarkError(
            f"{method_file(name)}{f', line {line}' if line else ''}: {action} failed with "
            f"{type(error).__name__}: {first_line(error)}\n"
            "Set ADBENCH_DEBUG=1 for the traceback."
        ) from error
