"""The arguments of public functions, classes and methods. As a script, it prints them as JSON."""

import importlib
import inspect
import json
import sys


def signatures(names):
    """`names` maps a module to its names. An argument is its name, its kind, and `is required`."""
    found = {}
    for module, own in names.items():
        for name in own.split():
            value = getattr(importlib.import_module(module), name)
            if inspect.isfunction(value):
                found[f"{module}.{name}"] = _arguments(value)
            elif inspect.isclass(value):
                for member, method in inspect.getmembers(value, _is_ours):
                    if member == "__init__" or not member.startswith("_"):
                        found[f"{module}.{name}.{member}"] = _arguments(method)
    return found


def _is_ours(member):
    is_written = inspect.isfunction(member) or inspect.ismethod(member)
    return is_written and member.__module__.startswith(("adbench.", "baselines.", "benchmark."))


def _arguments(function):
    return [
        [each.name, each.kind.name, each.default is each.empty and "VAR" not in each.kind.name]
        for each in inspect.signature(function).parameters.values()
    ]


if __name__ == "__main__":
    print(json.dumps(signatures(json.loads(sys.argv[1]))))
