"""A run's options, as the constructor of its method defines them. This imports the method."""

import inspect
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel, create_model
from pydantic_core import to_jsonable_python

from baselines.common.discovery import blaming, method_class
from benchmark.core.settings import Settings, validated

_SUPPLIED = ("seed", "checkpoints")


def checked_options(
    method: str, options: Mapping[str, Any], source: str = "options", section: str = ""
) -> BaseModel:
    """Validate a run's options against the annotations of the method's constructor."""
    fields: dict[str, Any] = {
        name: (
            _option_type(argument),
            ... if argument.default is argument.empty else argument.default,
        )
        for name, argument in constructor_arguments(method).items()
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


def _option_type(argument: inspect.Parameter) -> Any:
    if argument.annotation is not argument.empty:
        return argument.annotation
    return Path if isinstance(argument.default, Path) else Any


def constructor_arguments(method: str) -> dict[str, inspect.Parameter]:
    method_type = method_class(method)
    with blaming(method, "reading the constructor's annotations"):
        arguments = inspect.signature(method_type, eval_str=True).parameters
    return {
        name: argument
        for name, argument in arguments.items()
        if argument.kind not in (argument.VAR_POSITIONAL, argument.VAR_KEYWORD)
    }
