"""Refuse a profile that cannot run to its end, before any result is touched."""

import sys
from pathlib import Path

from baselines.common.hub import resolve_revision
from baselines.common.run import checked_options
from baselines.common.settings import Pretrained
from benchmark.core.errors import BenchmarkError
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
        options = checked_options(*profile.method_and_options(run))
        models |= {value: None for _, value in options if isinstance(value, Pretrained)}
    for model in models:
        resolve_revision(model)
    # Always the same, so that checking again makes no later stage stale.
    write_text(profile.work / "checked", "The parameters, methods and models were checked.\n")


def check_parameters(profile: Profile) -> Params:
    """The checks that import no method and need no network."""
    params = read_params(profile)
    check_one_test_set(params.data.test is not None, params.split)
    check_location(profile, params)
    for name, external in params.predictions.items():
        if not Path(external.file).is_file():
            raise BenchmarkError(
                f"{profile.file}: predictions.{name}.file is {external.file}, which does not exist."
            )
    return params


def check_location(profile: Profile, params: Params) -> None:
    """A copied profile that kept its name would overwrite the results of the original."""
    folder = profile.file.parent
    expected = {
        "params": profile.file.as_posix(),
        "root": "/".join([".."] * len(folder.parts)) or ".",
    }
    if folder.parts:
        expected["profile"] = folder.name
    for name, value in expected.items():
        if getattr(params, name) != value:
            raise BenchmarkError(
                f"{profile.file}: {name}: expected {value!r}, got {getattr(params, name)!r}."
            )


def _warn_without_gpu(name: str) -> None:
    from baselines.common.neural.device import available_devices

    if available_devices() == ["cpu"]:
        print(
            f"WARNING: this machine has no GPU that PyTorch can use, and the {name} profile needs "
            "one.\nOn a CPU it takes weeks. Stop with Ctrl-C and try `make repro PROFILE=laptop`, "
            f"or get a figure from\n`adbench repro --profile {name} --estimate`.",
            file=sys.stderr,
        )
