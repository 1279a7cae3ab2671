"""Writing `reports/index.html` and `reports/README.md` from every profile's stored results."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from benchmark.analysis.results import RESULTS_FILE
from benchmark.core.errors import BenchmarkError
from benchmark.data.answer_key import KEY_FILE, AnswerKey
from benchmark.report.across import Finished
from benchmark.report.model import Report
from benchmark.report.output import write_pages
from benchmark.report.overview import build_overview
from stages.common.inventory import Inventory
from stages.common.opening import open_results, take_inventory
from stages.common.profile import Profile, profile_files

FOLDER = Path("reports")
Found = TypeVar("Found")


def front_page() -> Report:
    if not (studies := list(read_finished_profiles(finished))):
        raise BenchmarkError("No profile has results. Run `adbench repro`.")
    return build_overview(studies)


def write_front_page() -> None:
    Path("work").mkdir(exist_ok=True)
    with FileLock("work/front-page.lock"):  # every profile's report stage writes it
        write_pages(front_page(), FOLDER)


def read_finished_profiles(read: Callable[[Profile], Found]) -> Iterator[Found]:
    """Read each profile that has results. One that cannot be read is named and left out."""
    for name, file in profile_files(Path()).items():
        try:
            if ((profile := Profile(file)).reports / RESULTS_FILE).exists():
                yield read(profile)
        except BenchmarkError as error:
            print(f"Left out {name}: {error}", file=sys.stderr)


def finished(profile: Profile, inventory: Inventory | None = None) -> Finished:
    key = AnswerKey.read(profile.reports / KEY_FILE)
    inventory = inventory or take_inventory(profile)
    results = open_results(profile, inventory)
    return Finished(
        profile.name,
        inventory.params.report,
        key,
        results,
        inventory.gaps,
        (profile.reports / "index.html").exists(),
    )
