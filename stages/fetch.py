"""Download a profile's data, glossaries and models. Files are checked against their pins."""

import sys
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from baselines.common.discovery import checked_options, method_class, option_values
from baselines.common.hub import download, resolve_revision
from baselines.common.options import Pretrained, on_device
from baselines.common.run import Run
from benchmark.core.errors import BenchmarkError, first_line
from benchmark.core.files import sha256, write_json
from benchmark.data.sources import obtain
from stages.identity.recipes import options_of
from stages.parameters.profile import Profile

PAUSES = (2, 10)
"""Seconds before each further try."""


def main(profile: Profile) -> None:
    checksums = {
        f"{folder}/{name}": sha256(obtain(folder, name)) for folder, name in wanted(profile)
    }
    write_json(profile.work / "fetched.json", checksums)


def wanted(profile: Profile) -> list[tuple[Path, str]]:
    """The folder and name of each data file and glossary."""
    data, padding = profile.params.data, profile.params.padding
    files = [(Path(data.folder), name) for name in data.files().values()]
    return files + [(Path(padding.folder), name) for name in padding.glossaries]


def load_models(method: str, options: Mapping[str, Any], *, whole: bool = False) -> None:
    """Load a run's pretrained models, on the CPU, since the GPU may be another machine's.

    With `whole`, all their files are downloaded first, and used from then on.
    """
    sources = list(option_values(checked_options(method, options), Pretrained))
    for source in sources:
        (download if whole else resolve_revision)(source)
    if sources or hasattr(method_class(method), "load_pretrained"):
        Run(method, on_device(options, "cpu"), seed=0).load_pretrained()


def fetch_profile(profile: Profile) -> None:
    """Download the profile's data and models. One download that fails stops no other."""
    others = [other for plan in profile.runs.values() for other in profile.sources_of(plan)]
    files = [file for each in (profile, *others) for file in wanted(each)]
    work = {f"{folder}/{name}": partial(obtain, folder, name) for folder, name in files}
    models = {
        run: partial(load_models, plan.method, options_of(profile, run), whole=True)
        for run, plan in profile.runs.items()
    }
    failed = [name for name, get in (work | models).items() if not _succeeds(name, get, PAUSES)]
    if failed:
        raise BenchmarkError(f"Could not fetch {', '.join(failed)}; see above. The rest is kept.")
    print(f"The data and models of {profile.name} are here, and it needs no network.")


def _succeeds(title: str, get: Callable[[], object], pauses: Sequence[float]) -> bool:
    try:
        get()
    except BenchmarkError as error:
        cause: BaseException | None = error
        while isinstance(cause, BenchmarkError):
            cause = cause.__cause__
        if not pauses or not cause:  # One of our own checks would only fail again.
            print(f"{title}: {error}", file=sys.stderr)
            return False
        print(f"{title}: {first_line(error)} Trying again in {pauses[0]} s.", file=sys.stderr)
        time.sleep(pauses[0])
        return _succeeds(title, get, pauses[1:])
    print(f"ok  {title}", flush=True)
    return True
