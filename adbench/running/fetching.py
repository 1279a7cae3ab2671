"""Downloading all that a profile needs, so that it then runs without a network."""

import sys
import time
from collections.abc import Callable
from functools import partial

from benchmark.core.errors import BenchmarkError, first_line
from benchmark.data.sources import obtain
from stages.check import check_parameters
from stages.fetch import load_models, wanted
from stages.identity.recipes import options_of
from stages.parameters.profile import Profile

PAUSES = (2, 10)
"""Seconds before each further try."""


def fetch_profile(profile: Profile) -> None:
    """Download the profile's data and models. One download that fails stops no other."""
    check_parameters(profile)
    others = [other for plan in profile.runs.values() for other in profile.sources_of(plan)]
    files = [file for each in (profile, *others) for file in wanted(each)]
    work = {f"{folder}/{name}": partial(obtain, folder, name) for folder, name in files}
    models = {
        run: partial(load_models, plan.method, options_of(profile, run), whole=True)
        for run, plan in profile.runs.items()
    }
    failed = [title for title, get in (work | models).items() if not _succeeds(title, get)]
    if failed:
        raise BenchmarkError(f"Could not fetch {', '.join(failed)}; see above. The rest is kept.")
    print(f"The data and models of {profile.name} are here, and it needs no network.")


def _succeeds(title: str, get: Callable[[], object]) -> bool:
    for pause in (*PAUSES, None):
        try:
            get()
        except BenchmarkError as error:
            # A fault without a cause is one of our checks, which would only fail again.
            if pause is None or not _was_a_transfer(error):
                print(f"{title}: {error}", file=sys.stderr)
                break
            print(f"{title}: {first_line(error)} Trying again in {pause} s.", file=sys.stderr)
            time.sleep(pause)
        else:
            print(f"ok  {title}", flush=True)
            return True
    return False


def _was_a_transfer(error: BaseException | None) -> bool:
    while isinstance(error, BenchmarkError):
        error = error.__cause__
    return error is not None
