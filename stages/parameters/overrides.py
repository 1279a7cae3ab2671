"""Refusing a `dvc exp run -S` that DVC would lose, because its value is under a YAML anchor."""

import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from benchmark.core.errors import BenchmarkError, warn_once
from stages.parameters.profile import Profile


def check_overrides(profile: Profile, command: list[str]) -> None:
    """Refuse or warn of an override under an anchor.

    DVC writes the old value back into the file, so only its command line shows the request.
    """
    if "DVC_EXP_BASELINE_REV" not in os.environ:
        return
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("-S", "--set-param", action="append", default=[])
    tree = YAML().load(Path(profile.file))
    for override in parser.parse_known_args(command)[0].set_param:
        name = override.partition("=")[0].rpartition(":")[2].lstrip("+~")
        if not (found := _shared_part(tree, name.split("."))):
            continue
        text = f"`-S {name}` does not reach the runs that share {found} through a YAML anchor."
        if found.count(".") != 1 or not found.startswith("runs."):
            raise BenchmarkError(
                f"{text} Edit {profile.file} instead, and run `dvc exp run` without -S."
            )
        warn_once(f"{text} Runs with `variant_of` do follow their parent.")


def _shared_part(tree: Any, path: list[str]) -> str | None:
    """The start of `path` that is an anchor, or a mapping that an anchor has brought in."""
    for depth, key in enumerate(path, 1):
        if not isinstance(tree, dict) or key not in tree:
            break
        is_merged = key not in dict(tree.non_merged_items())  # type: ignore[attr-defined]
        tree = tree[key]
        is_anchor = getattr(getattr(tree, "anchor", None), "value", None)
        if is_anchor or (is_merged and isinstance(tree, dict | list)):
            return ".".join(path[:depth])
    return None
