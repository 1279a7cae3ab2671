"""One page that compares the methods across all data sets."""

from collections.abc import Sequence

from benchmark.analysis.published import published
from benchmark.report.model import NOT_RUN, Bullets, Cell, Paragraph, Report, Table, number
from benchmark.report.study import Study


def build_overview(studies: Sequence[Study]) -> Report:
    runs = sorted({run for study in studies for run in study.results.runs})
    profiles = [study.profile for study in studies]

    def table(title: str, metric: str) -> Table:
        def cell(study: Study, run: str) -> Cell:
            result = study.results.runs.get(run)
            return number(getattr(result.metrics, metric)) if result else NOT_RUN

        rows = [[run, *(cell(study, run) for study in studies)] for run in runs]
        chance = (getattr(study.results.references["random"], metric) for study in studies)
        scale = [["random", *map(number, chance)]]
        return Table(title, ["Run", *profiles], {"": rows, "For scale": scale})

    quoted = [
        [study.profile, system.name, number(system.f1), system.source]
        for study in studies
        for system in published().systems_on(study.key.checksums.get("test"))
    ]
    published_table = Table(
        "Published results", ["Profile", "System", "F1 (quoted)", "Source"], {"": quoted}
    )
    intro = (
        "Each column is one profile's test set, so compare within a column only. The folder of "
        "that name holds its report, with intervals and tests. This page is generated."
    )
    return Report(
        "adbench: methods across data sets",
        {
            "Data sets": [
                Paragraph(intro),
                Bullets([f"{study.profile}: {study.settings.data}" for study in studies]),
            ],
            "Results": [
                table("Official F1, %", "f1"),
                table("Accuracy, %", "accuracy"),
                *([published_table] if quoted else []),
            ],
        },
    )
