"""Typed parameters, and messages that say which one is wrong."""

from contextlib import suppress
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import to_json

from benchmark.core.errors import BenchmarkError, did_you_mean

Model = TypeVar("Model", bound=BaseModel)
MOST_FAULTS_SHOWN = 5


class Settings(BaseModel):
    """A section of `params.yaml`. Unknown names are refused and values are never coerced."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)


def validated(model: type[Model], values: Any, source: str, section: str = "") -> Model:
    """Check `values`, which stand under `section` of the file `source`."""
    with suppress(ValidationError):
        return model.model_validate(values)
    try:
        # As JSON, a list may stand for a tuple or a set, and a string for a path.
        return model.model_validate_json(to_json(values, fallback=repr))
    except ValidationError as error:
        faults = [_describe(model, fault, section) for fault in error.errors()]
        raise BenchmarkError(
            "\n".join(f"{source}: {fault}" for fault in faults[:MOST_FAULTS_SHOWN])
        ) from None


def _describe(model: type[BaseModel], fault: Any, section: str) -> str:
    name = ".".join(str(part) for part in (section, *fault["loc"]) if part != "")
    if fault["type"] == "extra_forbidden":
        known = _names_at(model, fault["loc"][:-1])
        hint = did_you_mean(str(fault["loc"][-1]), known)
        return f"{name} is not a parameter.{hint or ' Expected: ' + (', '.join(known) or 'none')}"
    if fault["type"] == "missing":
        return f"{name} is missing. Add it."
    if fault["type"] == "value_error":
        return f"{name}: {fault['ctx']['error']}".removeprefix(": ")
    expected = "a mapping" if fault["type"] in ("model_type", "dict_type") else fault["msg"]
    expected = expected.replace("Input should be ", "").replace("a valid array", "a list")
    return f"{name}: expected {expected}, got {fault['input']!r:.80}.".removeprefix(": ")


def _names_at(model: type[BaseModel], location: tuple[Any, ...]) -> list[str]:
    for part in location:
        if part in model.model_fields:
            annotation = model.model_fields[part].annotation
            for option in (annotation, *get_args(annotation)):
                if isinstance(option, type) and issubclass(option, BaseModel):
                    model = option
    return list(model.model_fields)
