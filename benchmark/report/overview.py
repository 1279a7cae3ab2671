"""The front page: what was found about the paper, and what is best on each data set."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from benchmark.analysis.gaps import describe_missing
from benchmark.analysis.published import published
from benchmark.report import findings
from benchmark.report.across import METRICS, QUOTED, RULE, Column, Finished, column_of, method_table
from benchmark.report.drawing import legend_below, look, panels
from benchmark.report.model import (
    Block,
    Bullets,
    Figure,
    Number,
    Pages,
    Paragraph,
    Report,
    Table,
    number,
)
from benchmark.report.report_params import ASSETS

DEMO = "demo"


def build_overview(studies: Sequence[Finished], left_out: Mapping[str, str]) -> Report:
    """`left_out` says why a profile's stored results do not count."""
    real = [study for study in studies if study.profile != DEMO]  # Its scores mean nothing.
    real.sort(key=lambda study: (not _is_sciad(study), not study.key.uses("train").total()))
    pages = _pages(studies, lambda study: study.settings.data, by_folder=True)
    closing = "These pages are generated: do not edit them."
    if pages.unbuilt:
        closing += ' "adbench report --profile NAME" builds a report that has no link yet.'
    return Report(
        "adbench: methods across data sets",
        {
            "Findings": [
                Paragraph(findings.TASK),
                *_about_the_paper(real),
                *_warnings(studies, left_out),
            ],
            "Data sets": _results(real) if real else [],
            "Reports": [pages, Paragraph(closing)],
        },
    )


def _pages(
    studies: Sequence[Finished], about: Callable[[Finished], str], *, by_folder: bool = False
) -> Pages:
    return Pages(
        {study.profile: about(study) for study in studies},
        {} if by_folder else {study.profile: study.settings.name for study in studies},
        [study.profile for study in studies if not study.has_page],
    )


def _is_sciad(study: Finished) -> bool:
    return any(claim.verdict != "not tested" for claim in study.results.data_claims)


def _about_the_paper(studies: Sequence[Finished]) -> list[Block]:
    """What was found about the paper, in the profile that comes closest to its setting."""

    def closeness(study: Finished) -> tuple[bool, int, bool]:
        encoders = {finding.encoder for finding in findings.tower_findings(study.results)}
        has_its_encoder = not encoders.isdisjoint(published().contextad.table3)
        return study.settings.paper_setting, study.key.uses("train").total(), has_its_encoder

    trials = [
        study
        for study in studies
        if _is_sciad(study) or study.settings.recreates_paper
        if findings.tower_findings(study.results)
    ]
    if not trials:
        return []
    study = max(trials, key=closeness)
    *lines, trust = findings.about_the_paper(study.results, study.key, study.settings)
    about = _pages([study], lambda _: "the paper's claims, tables and figures, one by one.")
    return [Paragraph(findings.THE_PAPER), Bullets(lines), Paragraph(trust, important=True), about]


def _warnings(studies: Sequence[Finished], left_out: Mapping[str, str]) -> list[Paragraph]:
    texts = [f"Left out: {name}. {reason}" for name, reason in left_out.items()]
    texts += [
        f"Left out of {x.profile}: {describe_missing(x.missing)}." for x in studies if x.missing
    ]
    texts += [
        f"In {x.profile}: {x.results.describe_suspects()}" for x in studies if x.results.suspects
    ]
    return [Paragraph(text, important=True) for text in texts]


def _results(studies: Sequence[Finished]) -> list[Block]:
    best = _pages(studies, lambda study: findings.best_and_published(study.results, study.key))
    columns = []
    for study in studies:
        columns.append(official := column_of(study, "f1"))
        if not official.quoted() and (own := column_of(study, "class_f1")).quoted():
            columns.append(own._replace(title=f"{own.title}, per-class F1"))
    note = f"Compare within a column only. {RULE}{''.join(map(_name_the_chosen, studies))}"
    table = method_table(METRICS["f1"], columns, note)
    others = [_other_metric(studies, metric) for metric in METRICS if metric != "f1"]
    table = replace(table, csv=_other_metric(studies, "f1").csv)
    return [best, _picture(columns, table), table, *others, _published(studies)]


def _other_metric(studies: Sequence[Finished], metric: str) -> Table:
    table = method_table(METRICS[metric], [column_of(study, metric) for study in studies])
    by_profile = replace(table, columns=["Method", *(study.profile for study in studies)])
    return replace(table, csv=by_profile, is_folded=True)


def _picture(columns: Sequence[Column], table: Table) -> Figure:
    """A row for each data set, in the metric that its published systems give."""
    places = {column.study.profile: place for place, column in enumerate(columns, 1)}.values()
    with panels(1, 1, (6.6, 0.36 * len(places) + 1.3)) as (drawing, (panel,)):
        for series, (family, rows) in enumerate(table.groups.items()):
            rows = [row for row in rows if "official baseline" not in str(row[0])]  # noqa: PLW2901
            figures = ([r[p].value for r in rows if isinstance(r[p], Number)] for p in places)  # type: ignore[union-attr]
            points = [(max(values), y) for y, values in enumerate(figures) if values]
            style = look(series) if family != QUOTED else {"color": "k", "marker": "|", "mew": 2}
            if points:
                panel.plot(
                    *zip(*points, strict=True), ls="", ms=8, alpha=0.85, label=family, **style
                )
        panel.set_yticks(range(len(places)), [table.columns[place] for place in places])
        panel.set(ylim=(len(places) - 0.5, -0.5), xlabel="F1, %")
        legend_below(drawing, panel, 3)
    caption = "The best method of each group. Compare within a row only."
    return Figure("The best on each data set", caption, f"{ASSETS}/best", drawing)


def _published(studies: Sequence[Finished]) -> Table:
    rows = [
        [
            study.profile,
            f"{system.name}{' (official baseline)' * system.is_baseline}",
            *map(number, (system.f1, system.class_f1, system.accuracy)),
            system.source,
        ]
        for study in studies
        for system in published().systems_on(study.key.checksums)
    ]
    columns = ["Profile", "System", "F1 (quoted)", "Per-class F1 (quoted)", "Accuracy (quoted)"]
    return Table("Published results", [*columns, "Source"], {"": rows}, prose=True, is_folded=True)


def _name_the_chosen(study: Finished) -> str:
    methods = [run.method for run in study.results.ranked.values()]
    runs = study.results.run_of_each_method()
    chosen = sorted(run for method, run in runs.items() if methods.count(method) > 1)
    return f" On {study.settings.name}: {', '.join(chosen)}." if chosen else ""
