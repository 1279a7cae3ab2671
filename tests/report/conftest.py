import os
import shutil

import pytest

from benchmark.report.contents import build_report
from benchmark.report.output import write_report
from tests.support.studies import HOSTILE, make_judge, make_study, wrong_on


@pytest.fixture(scope="session")
def judge(tmp_path_factory):
    runs = {"interpretation_combination-x": wrong_on(9), "sentence_combination-x": wrong_on(30)}
    runs |= {HOSTILE: wrong_on(0), "bad": wrong_on(280)}
    return make_judge(tmp_path_factory.mktemp("scores"), runs, retrained=wrong_on(1))


@pytest.fixture(scope="session")
def report(judge, tmp_path_factory):
    """The folder of a whole report, whose title and best run are called `HOSTILE`."""
    folder = tmp_path_factory.mktemp("report")
    write_report(build_report(make_study(judge, HOSTILE)), folder)
    return folder


@pytest.fixture(scope="session")
def tool():
    """The first of these programs that is installed."""

    def find(*names):
        found = next(filter(None, map(shutil.which, names)), None)
        if not found:
            missing = pytest.fail if os.environ.get("ADBENCH_REQUIRE_TOOLS") else pytest.skip
            missing(f"needs {names[0]}")
        return found

    return find
