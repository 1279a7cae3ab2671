"""Reading YAML as DVC does: version 1.2, in which `1e-5` is a number."""

from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.constructor import BaseConstructor, ConstructorError, SafeConstructor
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, ScalarNode

from benchmark.core.errors import BenchmarkError

_MERGE = "tag:yaml.org,2002:merge"


class _Constructor(SafeConstructor):
    """Builds YAML with `training` merged key by key, so that a run's keeps its encoder's."""

    def flatten_mapping(self, node: Any) -> Any:
        has_anchor = any(key.tag == _MERGE for key, _ in node.value)
        super().flatten_mapping(node)  # it puts the anchors' entries first
        places = [n for n, (key, _) in enumerate(node.value) if key.value == "training"]
        layers = [node.value[place][1] for place in places]
        if has_anchor and layers and all(isinstance(layer, MappingNode) for layer in layers):
            merged = layers[0]
            for layer in layers[1:]:
                self.flatten_mapping(layer)
                merged = MappingNode(layer.tag, [(ScalarNode(_MERGE, "<<"), merged), *layer.value])
            node.value[places[-1]] = (node.value[places[-1]][0], merged)


class _TextConstructor(BaseConstructor):
    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        for key, _ in node.value:
            if not isinstance(key, ScalarNode):
                raise ConstructorError(None, None, "expected text as a key", key.start_mark)
        return super().construct_mapping(node, deep)


def text_only_yaml() -> YAML:
    """A reader for data, in which every key and value is text, so that `NO` is no boolean."""
    yaml = YAML(typ="base")
    yaml.Constructor = _TextConstructor
    return yaml


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        content = deepcopy(_parsed(path.read_bytes(), path))
    except OSError as error:
        raise BenchmarkError(f"{path}: {error.strerror}.") from None
    if not isinstance(content, dict):
        raise BenchmarkError(f"{path}: expected a mapping of names to values.")
    return content


@lru_cache(64)
def _parsed(content: bytes, path: Path) -> Any:
    """A command opens the same profiles and sources many times, and this parser is slow."""
    yaml = YAML(typ="safe", pure=True)  # The C parser reads YAML 1.1.
    yaml.Constructor = _Constructor
    return parse_yaml(content, path, yaml)


def parse_yaml(content: bytes | str, path: Path, yaml: YAML) -> Any:
    try:
        return yaml.load(content)
    except RecursionError:
        raise BenchmarkError(f"{path}: its lists or mappings are nested too deeply.") from None
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = f", line {mark.line + 1}" if mark else ""
        raise BenchmarkError(f"{path}{line}: {getattr(error, 'problem', error)}.") from None
