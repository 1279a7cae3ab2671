"""The profiles that have stored results."""

import sys
from collections.abc import Iterator
from pathlib import Path

from adbench.profiles import profile_files
from benchmark.analysis.results import RESULTS_FILE
from benchmark.core.errors import BenchmarkError
from benchmark.report.renderers import markdown
from stages.common.front_page import front_page, write_front_page
from stages.common.opening import open_study, take_inventory
from stages.common.profile import Profile

OVERVIEW_FILE = Path("reports/README.md")


def profiles_with_results() -> Iterator[Profile]:
    """One profile that cannot be read does not keep the others from being shown."""
    for name, file in profile_files(Path()).items():
        if Path("reports", name, RESULTS_FILE).exists():
            try:
                open_study(profile := Profile(file)).records  # noqa: B018
            except BenchmarkError as error:
                print(f"Left out {name}: {error}", file=sys.stderr)
                continue
            yield profile


def warn_of_changed_options(profile: Profile) -> None:
    """Only DVC notices everything that is stale, but it needs the data and the models."""
    for run in take_inventory(profile).gaps.other_options:
        print(
            f"WARNING: {run} was trained with other options than {profile.file} has now. The "
            "report shows those earlier scores; `adbench repro` trains it again.",
            file=sys.stderr,
        )


def overview() -> str:
    return markdown.render(front_page())


def write_overview() -> None:
    write_front_page()
    print(f"The comparison across data sets is {OVERVIEW_FILE.with_name('index.html')}")
