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
    variants,
    verdicts,
)
from benchmark.report.study import Study


def build_report(study: Study) -> Report:
    """A profile's report. On SciAD the paper comes first, and elsewhere the leaderboard."""
    about_the_paper = {
        "The paper's claims": verdicts.blocks(study),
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
            **(about_the_paper | runs if study.reads_sciad else runs | about_the_paper),
            "Slices": [*slices.blocks(study), *padding.blocks(study)],
            "Cost": cost.blocks(study),
            "Provenance": provenance.blocks(study),
        },
        links={"All data sets": "../index.html"},
    )
