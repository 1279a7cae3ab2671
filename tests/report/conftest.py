from dataclasses import replace

import pytest

from benchmark.core.files import write_text
from benchmark.core.prepared import with_candidates
from benchmark.report.contents import build_report
from benchmark.report.output import write_report
from benchmark.report.overview import build_overview
from stages.error_browser import error_browser
from tests.support.studies import DICTIONARY, HOSTILE, make_judge, make_study, rows, wrong_on


@pytest.fixture(scope="session")
def judge(tmp_path_factory):
    runs = {"interpretation_combination-x": wrong_on(9), "sentence_combination-x": wrong_on(30)}
    runs |= {HOSTILE: wrong_on(0), "bad": wrong_on(280)}
    return make_judge(tmp_path_factory.mktemp("scores"), runs, retrained=wrong_on(1))


@pytest.fixture(scope="session")
def report(judge, tmp_path_factory):
    """The folder of a whole report, whose title and best run are called `HOSTILE`."""
    folder = tmp_path_factory.mktemp("reports") / "test"
    study = make_study(judge, HOSTILE, ["index.html", "errors.html"], recreates_paper=True)
    write_report(build_report(study), folder)
    write_report(build_overview([study], {}), folder.parent, with_latex=False)
    test = with_candidates(rows("test"), DICTIONARY)
    examples = [
        replace(e, text=f"{e.text} {HOSTILE}", candidates=(e.candidates[0], HOSTILE))
        for e in test.examples
    ]
    write_text(folder / "errors.html", error_browser("", replace(test, examples=examples), judge))
    return folder
