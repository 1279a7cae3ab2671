"""The report's table of contents."""

from benchmark.report.model import Report
from benchmark.report.sections import (
    comparison,
    cost,
    learning_curve,
    meanings,
    padding,
    paper,
    provenance,
    slices,
    summary,
    verdicts,
)
from benchmark.report.study import Study


def build_report(study: Study) -> Report:
    return Report(
        f"adbench: {study.settings.title}",
        {
            "Summary": summary.blocks(study),
            "Leaderboard": [*comparison.leaderboard(study), *meanings.blocks(study)],
            "The paper's claims": [*verdicts.blocks(study), *learning_curve.blocks(study)],
            "The paper's tables and figures": paper.blocks(study),
            "Two runs": comparison.pairs(study),
            "Slices": [*slices.blocks(study), *padding.blocks(study)],
            "Cost": cost.blocks(study),
            "Provenance": provenance.blocks(study),
        },
        links={"All data sets": "../index.html", "Errors (local)": "errors.html"},
    )
