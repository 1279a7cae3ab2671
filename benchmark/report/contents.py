"""The report's table of contents."""

from benchmark.report.findings import summary
from benchmark.report.model import Report
from benchmark.report.report_params import ERRORS_FILE
from benchmark.report.sections import comparison, cost, paper, provenance, slices, verdicts
from benchmark.report.study import Study


def build_report(study: Study) -> Report:
    """A profile's report. It starts with the paper if it recreates that, or with the ranking."""
    tables = {"The paper's tables and figures": paper.blocks(study)}
    ranking = {"Leaderboard": [*comparison.leaderboard(study), *comparison.pairs(study)]}
    links = {"All data sets": "../index.html"}
    return Report(
        f"adbench: {study.settings.title}",
        {
            "Summary": summary(study),
            **(tables | ranking if study.leads_with_the_paper else ranking | tables),
            "The paper's claims": verdicts.blocks(study),
            "Variants": comparison.variants(study),
            "Slices": slices.blocks(study),
            "Cost": cost.blocks(study),
            "Provenance": provenance.blocks(study),
        },
        links | ({"Error browser": ERRORS_FILE} if ERRORS_FILE in study.pages else {}),
    )
