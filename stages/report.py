"""Render the profile's report, and the front page, from the stored results."""

import sys
from pathlib import Path

from filelock import FileLock

from benchmark.analysis.results import RESULTS_FILE
from benchmark.core.errors import BenchmarkError, first_line
from benchmark.report.contents import build_report
from benchmark.report.model import Report
from benchmark.report.output import write_report
from benchmark.report.overview import build_overview
from stages.opening import Opened
from stages.parameters.entries import profile_files
from stages.parameters.profile import Profile


def main(profile: Profile) -> None:
    write_report(build_report(Opened(profile).study), profile.reports)
    write_front_page()
    print(f"The report is {profile.reports / 'index.html'}")


def write_front_page() -> None:
    Path("work").mkdir(exist_ok=True)
    with FileLock("work/front-page.lock"):  # Every profile's report stage writes it.
        write_report(front_page(), Path("reports"), with_latex=False)


def front_page() -> Report:
    """A profile that has results, but none that are current, is named and left out."""
    studies, left_out = [], {}
    for name, file in profile_files(Path()).items():
        try:
            if ((profile := Profile(file)).reports / RESULTS_FILE).exists():
                studies.append(Opened(profile).study)
        except BenchmarkError as error:
            left_out[name] = first_line(error)
            print(f"Left out {name}: {error}", file=sys.stderr)
    return build_overview(studies, left_out)
