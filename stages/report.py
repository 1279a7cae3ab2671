"""Render the report from the stored results."""

from benchmark.report.contents import build_report
from benchmark.report.output import write_report
from stages.common.front_page import write_front_page
from stages.common.opening import open_study
from stages.common.profile import Profile


def main(profile: Profile) -> None:
    write_report(build_report(open_study(profile)), profile.reports)
    write_front_page()
    print(f"The report is {profile.reports / 'index.html'}")
