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
    readings,
    slices,
    summary,
    training,
    variants,
    verdicts,
)
from benchmark.report.study import Study


def build_report(study: Study) -> Report:
    """A profile's report. It starts with the paper if it recreates that, or with the ranking."""
    about_the_paper = {
        "The paper's claims": [*verdicts.blocks(study), *training.blocks(study)],
        "Its tables and figures": paper.blocks(study),
        "Other readings": [*learning_curve.blocks(study), *readings.blocks(study)],
    }
    runs = {
        "Leaderboard": [*comparison.leaderboard(study), *meanings.blocks(study)],
        "Variants": variants.blocks(study),
        "Two runs": comparison.pairs(study),
    }
    return Report(
        f"adbench: {study.settings.title}",
        {
            "Summary": summary.blocks(study),
            **(about_the_paper | runs if study.leads_with_the_paper else runs | about_the_paper),
            "Slices": [*slices.blocks(study), *padding.blocks(study)],
            "Cost": cost.blocks(study),
            "Provenance": provenance.blocks(study),
        },
        links={"All data sets": "../index.html"},
    )
