"""Writing `reports/index.html` and `reports/README.md` from every profile's stored results."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from benchmark.analysis.results import RESULTS_FILE, Results
from benchmark.core.errors import BenchmarkError
from benchmark.data.answer_key import KEY_FILE, AnswerKey
from benchmark.report.model import Report
from benchmark.report.output import write_pages
from benchmark.report.overview import Finished, build_overview
from stages.common.profile import Profile, profile_files
from stages.common.schema import read_params

FOLDER = Path("reports")
Found = TypeVar("Found")


def front_page() -> Report:
    if not (finished := list(read_finished_profiles(_finished))):
        raise BenchmarkError("No profile has results. Run `adbench repro`.")
    return build_overview(finished)


def write_front_page() -> None:
    Path("work").mkdir(exist_ok=True)
    with FileLock("work/front-page.lock"):  # every profile's report stage writes it
        write_pages(front_page(), FOLDER)


def read_finished_profiles(read: Callable[[Profile], Found]) -> Iterator[Found]:
    """One profile that cannot be read does not keep the others from being shown."""
    for name, file in profile_files(Path()).items():
        try:
            if ((profile := Profile(file)).reports / RESULTS_FILE).exists():
                yield read(profile)
        except BenchmarkError as error:
            print(f"Left out {name}: {error}", file=sys.stderr)


def _finished(profile: Profile) -> Finished:
    key = AnswerKey.read(profile.reports / KEY_FILE)
    results = Results.read(profile.reports / RESULTS_FILE)
    return Finished(profile.name, read_params(profile).report, key, results)
