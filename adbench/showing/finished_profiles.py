"""The profiles that have stored results."""

import sys
from collections.abc import Iterator
from pathlib import Path

from adbench.profiles import DEFAULT, profile_files
from benchmark.analysis.results import RESULTS_FILE
from benchmark.core.errors import BenchmarkError
from benchmark.core.files import write_text
from benchmark.report.overview import build_overview
from benchmark.report.renderers import markdown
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
    """The demo's scores mean nothing, so it has no column."""
    studies = [open_study(each) for each in profiles_with_results() if each.name != DEFAULT]
    if not studies:
        raise BenchmarkError(
            "No profile but the demo has results. Run `adbench repro --profile P`."
        )
    return markdown.render(build_overview(studies))


def write_overview() -> None:
    write_text(OVERVIEW_FILE, overview())
    print(f"The comparison across data sets is {OVERVIEW_FILE}")
