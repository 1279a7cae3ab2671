"""The default way to save a method: JSON for plain data, skops for arrays and estimators.

Never pickle, so that loading someone else's model runs none of their code.
"""

import json
import os
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from benchmark.core.documents import Document
from benchmark.core.errors import BenchmarkError
from benchmark.core.settings import Settings

STATE_FILE = "state.json"
_OBJECTS_FILE = "state.skops"
_COLLECTIONS: dict[str, Any] = {kind.__name__: kind for kind in (list, tuple, set, frozenset)}
_MAPPINGS: dict[str, Any] = {kind.__name__: kind for kind in (dict, Counter)}
_FACTORIES: dict[str, Any] = {
    kind.__name__: kind for kind in (int, float, str, list, set, dict, Counter)
}
# skops stores these as plain arrays, yet does not trust them by default.
_SPARSE = [f"scipy.sparse._{form}.{form}_matrix" for form in ("coo", "csc", "csr")]
_SENTENCE_TRANSFORMERS = "sentence_transformers"
_SENTENCE_MODELS = ("SentenceTransformer", "CrossEncoder")
_SECRET = re.compile("KEY|TOKEN|SECRET|PASSWORD")
_REMEDY = (
    "Keep only plain data, arrays, tensors, scikit-learn estimators and sentence-transformers "
    "models on `self`, or write `save(folder)` and `load(folder)`."
)


class _State(Document):
    FORMAT = "adbench-state"
    COMPACT = True

    attributes: dict[str, Any]


def save_attributes(attributes: Mapping[str, Any], folder: Path, *, insists: bool = True) -> None:
    """Save a method's attributes, but not settings, paths and keys: its constructor gets them.

    Unless it `insists`, those that would need pickle are left out.
    """
    objects: list[Any] = []
    plain = {}
    secrets = {value for name, value in os.environ.items() if _SECRET.search(name) and value[7:]}
    for name, value in attributes.items():
        if isinstance(value, Settings | Path) or (isinstance(value, str) and value in secrets):
            continue
        known = len(objects)
        try:
            encoded = _encode(value, objects, folder)
            if objects[known:] and (unsafe := _unsafe_types(data=_skops().dumps(objects[known:]))):
                raise BenchmarkError(f"it holds {', '.join(unsafe[:3])}")
            plain[name] = encoded
        except Exception as error:  # skops fails in many ways, down to RecursionError
            del objects[known:]
            if not insists:
                continue
            cause = f": {error}" if isinstance(error, BenchmarkError) else ""
            raise BenchmarkError(
                f"cannot save self.{name}, a {type(value).__name__}, without pickle{cause}. "
                + _REMEDY
            ) from error
    _State(attributes=plain).write(folder / STATE_FILE)
    if objects:
        _skops().dump(objects, folder / _OBJECTS_FILE)


def load_attributes(folder: Path) -> dict[str, Any]:
    objects: list[Any] = []
    if (folder / _OBJECTS_FILE).exists():
        if unsafe := _unsafe_types(file=folder / _OBJECTS_FILE):
            raise BenchmarkError(f"{folder} holds {', '.join(unsafe)}, which could run code.")
        objects = _skops().load(folder / _OBJECTS_FILE, trusted=_SPARSE)
    attributes = _State.read(folder / STATE_FILE).attributes
    return {name: _decode(value, objects, folder) for name, value in attributes.items()}


def _skops() -> Any:
    return import_module("skops.io")  # It takes seconds, and plain data does without it.


def _unsafe_types(**source: Any) -> list[str]:
    return [name for name in _skops().get_untrusted_types(**source) if name not in _SPARSE]


def _encode(value: Any, objects: list[Any], folder: Path) -> Any:
    """The value as JSON: a scalar as itself, and anything else as `[kind, content]`."""
    kind = type(value)
    if kind is float and not abs(value) < float("inf"):
        return ["float", repr(value)]
    if value is None or kind in (str, int, float, bool):
        return value
    if isinstance(value, Path):
        return ["path", str(value)]
    if kind in _COLLECTIONS.values():
        members = sorted(value, key=repr) if kind in (set, frozenset) else value
        return [kind.__name__, [_encode(member, objects, folder) for member in members]]
    if kind in _MAPPINGS.values() or kind is defaultdict:
        items = [
            [_encode(key, objects, folder), _encode(item, objects, folder)]
            for key, item in value.items()
        ]
        if kind is not defaultdict:
            return [kind.__name__, items]
        if value.default_factory not in _FACTORIES.values():
            raise BenchmarkError("it holds a defaultdict of a function")
        return ["defaultdict", [value.default_factory.__name__, items]]
    # If the method did not import a library, it has none of its tensors or models.
    if kind is getattr(sys.modules.get("torch"), "Tensor", None):
        array = _encode(value.detach().cpu().numpy(), objects, folder)
        return ["tensor", [array, value.device.type]]
    library = sys.modules.get(_SENTENCE_TRANSFORMERS)
    for title in _SENTENCE_MODELS if library else ():
        if kind is getattr(library, title):
            name = f"{title}-{len(list(folder.glob(f'{title}-*')))}"
            value.save_pretrained(str(folder / name), create_model_card=False)
            return [title, [name, value.device.type]]
    objects.append(value)
    return ["object", len(objects) - 1]


def _decode(value: Any, objects: list[Any], folder: Path) -> Any:
    if not isinstance(value, list):
        return value
    kind, content = value
    if kind == "float":
        return float(content)
    if kind == "path":
        return Path(content)
    if kind in _SENTENCE_MODELS:
        return _load_sentence_model(kind, folder / Path(content[0]).name, content[1])
    if kind == "tensor":
        import torch

        return torch.from_numpy(_decode(content[0], objects, folder)).to(_device_here(content[1]))
    if kind == "object":
        return objects[content]
    if kind in _COLLECTIONS:
        return _COLLECTIONS[kind](_decode(member, objects, folder) for member in content)
    if kind == "defaultdict":
        return defaultdict(_FACTORIES[content[0]], _decode(["dict", content[1]], objects, folder))
    return _MAPPINGS[kind](
        {_decode(k, objects, folder): _decode(v, objects, folder) for k, v in content}
    )


def _load_sentence_model(kind: str, folder: Path, device: str) -> Any:
    import sentence_transformers as library

    if pickled := [file for file in folder.rglob("*") if file.suffix in (".bin", ".pt", ".py")]:
        raise BenchmarkError(f"{pickled[0]} could run code. A saved model holds safetensors.")
    modules = json.loads((folder / "modules.json").read_bytes())
    if foreign := [m["type"] for m in modules if not m["type"].startswith(f"{library.__name__}.")]:
        raise BenchmarkError(f"{folder} names {foreign[0]}, which could run code.")
    return getattr(library, kind)(str(folder), device=_device_here(device))


def _device_here(saved: str) -> str:
    return "cuda" if saved == "cuda" and sys.modules["torch"].cuda.is_available() else "cpu"
