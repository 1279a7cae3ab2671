"""A method's class, from the name of its file, and its options, as its constructor has them."""

import importlib
import inspect
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import BaseModel, create_model
from pydantic_core import to_jsonable_python

import baselines
from benchmark.core.errors import BenchmarkError, did_you_mean, failed_import, first_line
from benchmark.core.settings import Settings, validated

_SUPPLIED = ("seed", "checkpoints")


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


def checked_options(
    method: str, options: Mapping[str, Any], source: str = "options", section: str = ""
) -> BaseModel:
    """Validate a run's options against the annotations of the method's constructor."""
    fields: dict[str, Any] = {
        name: _field(x)
        for name, x in constructor_arguments(method).items()
        if name not in _SUPPLIED
    }
    with blaming(method, "reading the constructor's annotations"):
        model = create_model("Options", __base__=Settings, **fields)
    return validated(model, dict(options), source, section)


def plain_options(method: str, checked: BaseModel) -> dict[str, Any]:
    """The options as JSON values: a list for a tuple or a set, and a string for a path."""

    def ordered(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: ordered(item) for key, item in value.items()}
        if isinstance(value, set | frozenset):  # its order differs from process to process
            return sorted(map(ordered, value), key=repr)
        return [*map(ordered, value)] if isinstance(value, list | tuple) else value

    with blaming(method, "storing the options as JSON"):
        return dict(to_jsonable_python(ordered(checked.model_dump())))


def check_options_can_be_saved(method: str, options: Mapping[str, Any]) -> None:
    """Refuse options that do not survive JSON, now and not when the trained model is loaded."""
    stored = plain_options(method, checked_options(method, options))
    checked_options(method, stored, f"baselines/{method}.py, with its options stored as JSON")


def option_values(value: Any, kind: type[Any]) -> Iterator[Any]:
    """The options of that type, at any depth."""
    if isinstance(value, kind):
        yield value
    elif isinstance(value, BaseModel | dict):
        yield from option_values(list(dict(value).values()), kind)
    elif isinstance(value, list | tuple | set | frozenset):
        yield from (found for item in value for found in option_values(item, kind))


def _field(argument: inspect.Parameter) -> tuple[Any, Any]:
    """An option's type and default. Without an annotation, only a path has a type."""
    kind, default = argument.annotation, argument.default
    guess = Path if isinstance(default, Path) else Any
    return guess if kind is argument.empty else kind, ... if default is argument.empty else default


def constructor_arguments(method: str) -> dict[str, inspect.Parameter]:
    method_type = method_class(method)
    with blaming(method, "reading the constructor's annotations"):
        arguments = inspect.signature(method_type, eval_str=True).parameters
    return {
        name: argument
        for name, argument in arguments.items()
        if argument.kind not in (argument.VAR_POSITIONAL, argument.VAR_KEYWORD)
    }
