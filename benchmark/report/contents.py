"""The report's table of contents."""

from benchmark.report.model import Report
from benchmark.report.sections import comparison, cost, paper, provenance, slices, summary
from benchmark.report.study import Study


def build_report(study: Study) -> Report:
    return Report(
        f"adbench: {study.settings.title}",
        {
            "Summary": summary.blocks(study),
            "The paper's tables and figures": paper.blocks(study),
            "Leaderboard": comparison.leaderboard(study),
            "The paper's claims": comparison.claims(study),
            "Slices": slices.blocks(study),
            "Cost": cost.blocks(study),
            "Provenance": provenance.blocks(study),
        },
    )
