"""Refuse a profile that cannot run to its end, before any result is touched."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic_core import PydanticSerializationError

from baselines.common.discovery import method_file
from baselines.common.hub import resolve_revision
from baselines.common.run import checked_options
from baselines.common.settings import Pretrained
from benchmark.core.errors import BenchmarkError, first_line
from benchmark.core.files import write_text
from benchmark.data.splitting import check_one_test_set
from stages.common.profile import Profile
from stages.schema import Params, read_params


def main(profile: Profile) -> None:
    params = check_parameters(profile)
    if params.needs_gpu:
        _warn_without_gpu(profile.name)
    models: dict[Pretrained, None] = {}
    for run in params.runs:
        method, given = profile.method_and_options(run)
        check_options_can_be_saved(method, given)
        options = checked_options(method, given)
        models |= {value: None for _, value in options if isinstance(value, Pretrained)}
    for model in models:
        resolve_revision(model)
    # Always the same, so that checking again makes no later stage stale.
    write_text(profile.work / "checked", "The parameters, methods and models were checked.\n")


def check_parameters(profile: Profile) -> Params:
    """The checks that import no method and need no network."""
    params = read_params(profile)
    check_one_test_set(params.data.test is not None, params.split)
    for name, external in params.predictions.items():
        if not Path(external.file).is_file():
            raise BenchmarkError(
                f"{profile.file}: predictions.{name}.file is {external.file}, which does not exist."
            )
    return params


def check_options_can_be_saved(method: str, options: Mapping[str, Any]) -> None:
    """Otherwise the fault would show only when the trained model is loaded."""
    checked = checked_options(method, options)
    try:
        checked_options(method, checked.model_dump(mode="json"))
    except (BenchmarkError, PydanticSerializationError) as error:
        raise BenchmarkError(
            f"{method_file(method)}: an option has a type that JSON lacks ({first_line(error)}) "
            "Use a list for a tuple or set, and a str for a path."
        ) from error


def _warn_without_gpu(name: str) -> None:
    from baselines.common.neural.device import available_devices

    if available_devices() == ["cpu"]:
        print(
            f"WARNING: this machine has no GPU that PyTorch can use, and the {name} profile needs "
            "one.\nOn a CPU it takes weeks. Stop with Ctrl-C and try the laptop profile, "
            f"or get a figure from\n`adbench repro --profile {name} --estimate`.",
            file=sys.stderr,
        )
