"""The front page: what was found about the paper, its tables and figures, and the best methods."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from benchmark.analysis.published import published
from benchmark.analysis.run_names import SENTENCE
from benchmark.report import findings
from benchmark.report.across import METRICS, RULE, column_of, describe_data, method_table
from benchmark.report.cells import Cell, RunName, count, number, with_interval
from benchmark.report.model import Block, Bullets, Link, Paragraph, Report, Table
from benchmark.report.names import F1_NAMES, IN_SHORT, listed, spelled
from benchmark.report.report_params import ASSETS
from benchmark.report.sections import paper
from benchmark.report.study import Study

DEMO = "demo"


def build_overview(studies: Sequence[Study], left_out: Mapping[str, str]) -> Report:
    """`left_out` says why a profile's stored results do not count."""
    real = [study for study in studies if study.profile != DEMO]  # Its scores mean nothing.
    trials = [x for x in real if x.leads_with_the_paper and findings.findings_on(x.results)]
    trials.sort(key=_size, reverse=True)
    data_sets = _one_for_each_data_set(real)
    warnings = [Paragraph(f"Left out: {name}. {why}", True) for name, why in left_out.items()]
    warnings += [each for x in studies for each in findings.warnings(x, f"{x.profile}: ")]
    closing = 'These pages are generated. "adbench report --profile NAME" builds one.'
    return Report(
        "adbench: ContextAD recreated, and methods compared",
        {
            "Findings": [*_findings(trials), *_best_methods(data_sets), *warnings],
            "The paper's tables and figures": _deliverables(trials),
            "Other trials": [_trials(trials)],
            "Data sets": [*_results(data_sets), _transfer(real)],
            "Reports": [
                Bullets([_link(x, x.profile, f"{x.settings.title}.") for x in studies]),
                Paragraph(closing),
            ],
        },
    )


def _size(study: Study) -> tuple[bool, int, bool]:
    has_its_encoder = not set(study.store.full_encoders).isdisjoint(published().contextad.table3)
    return study.settings.paper_setting, study.examples_in(1), has_its_encoder


def _one_for_each_data_set(studies: Sequence[Study]) -> list[Study]:
    """Of the profiles with the same splits, that with the most runs."""
    own = sorted((x for x in studies if not x.only_tests_transfer), key=lambda x: len(x.runs))
    chosen = {study.key.data_hashes[0]: study for study in own}.values()
    return sorted(chosen, key=lambda x: (not x.reads_sciad, not x.key.uses("train"), x.profile))


def _link(study: Study, title: str, text: str) -> Link:
    return Link(title, study.profile * ("index.html" in study.pages), text)


def _findings(trials: Sequence[Study]) -> list[Block]:
    blocks: list[Block] = [Paragraph(f"{findings.TASK} {findings.F1}")]
    for study in trials[:1]:
        towers = findings.findings_on(study.results)[0]
        blocks += map(Paragraph, [findings.THE_PAPER, findings.about_the_paper(study, towers)])
        blocks.append(Paragraph(findings.trust(study, towers), important=True))
    return blocks


def _best_methods(data_sets: Sequence[Study]) -> list[Block]:
    wins = defaultdict(list)
    for study in data_sets:
        run, metric = study.results.runs[study.best_run], study.metric
        facts = f"{F1_NAMES[metric]} {getattr(run.metrics, metric):.1f}"
        if rival := study.best_published:
            facts += f"; best published on this test, quoted: {getattr(rival, metric):.1f}"
        wins[run.method].append(f"{study.settings.name} ({facts})")
    if not wins:
        return []
    about = {method: f" ({IN_SHORT[method]})" if method in IN_SHORT else "" for method in wins}
    close = sum(bool(study.close_rivals) for study in data_sets)
    return [
        Paragraph(
            f"These are the best methods here. On {close} of the {len(data_sets)} data sets, "
            'another is not significantly worse: see "Data sets" below.'
        ),
        Bullets([f"{method}{about[method]}: {listed(sets)}." for method, sets in wins.items()]),
    ]


def _deliverables(trials: Sequence[Study]) -> list[Block]:
    """The seven, from the largest trial that has them all, or else from the largest."""
    if not (study := next((x for x in trials if x.store.retrained_encoders), [*trials, None][0])):
        return []
    about = f"{study.settings.data}, with {study.examples_in(1):,} training examples. "
    about += "It is a smaller trial than that above. " * (study is not trials[0])
    source = _link(study, f"From the {study.profile} profile", about + study.settings.caveat)
    shown = (
        replace(x, file=None) if isinstance(x, Table) else replace(x, file=f"{ASSETS}/{x.file}")
        for x in paper.deliverables(study)
    )
    return [Bullets([source]), Paragraph(findings.TERMS), *shown]


def _trials(trials: Sequence[Study]) -> Table:
    rows: list[Sequence[Cell]] = [
        [f"{study.profile}, {spelled(found.encoder)}", count(study.examples_in(1))]
        + [count(study.records[f"{SENTENCE}-{found.encoder}"].fits[0].details.steps)]
        + [with_interval(found.difference, "+.1f"), number(found.paper, "+.1f"), found.verdict]
        + [findings.doubts_in(found)]
        for study in trials
        for found in findings.findings_on(study.results)
    ]
    columns = ["Trial", "Examples", "Steps", "Lead in F1", "Paper's (quoted)", "Verdict", "Doubts"]
    note = (
        "These trials are on SciAD or in its shape; other reports judge their own. With an encoder "
        "that the paper did not use, its smallest lead is quoted."
    )
    return Table("The sentence tower's lead in each trial", columns, {"": rows}, note, prose=True)


def _results(studies: Sequence[Study]) -> list[Block]:
    def table(metric: str, note: str = "") -> Table:
        """With per-class F1 beside the official one, where published systems give that."""
        columns, headings = [], ["Method"]
        for study in studies:
            theirs = study.metric if metric == "f1" else metric
            for each in dict.fromkeys([metric, theirs]):
                end = ", per-class F1" * (each != metric)
                columns.append(column_of(study, each)._replace(title=study.settings.name + end))
                headings.append(study.profile + end)
        # Nothing is bold, since a data set's winner is not picked on these test scores.
        made = replace(method_table(METRICS[metric], columns, note), highest_wins=())
        return replace(made, csv=replace(made, columns=headings), is_folded=metric != "f1")

    if not studies:
        return []
    return [
        Bullets([_link(x, x.settings.name, findings.winner(x)) for x in studies]),
        table("f1", f"Compare within a column only. {RULE} {describe_data(studies)}"),
        table("accuracy"),
        table("f1_by_meaning", "Another spelling or a truncation of the right sense counts too."),
        table("class_f1"),
    ]


def _transfer(studies: Sequence[Study]) -> Table:
    """Each training set against each test set, for the models that another profile scores with."""
    found: dict[tuple[str, str], dict[str, Cell]] = defaultdict(dict)
    titles, named, seen = {}, {study.profile: study for study in studies}, {}
    for study in studies:
        for name, run in study.results.runs.items():
            if (lent := run.borrowed) and (source := named.get(lent.trained_in or "")):
                sets = listed([named[x].settings.name if x in named else x for x in lent.examples])
                for tested in (x for x in (source, study) if name in x.results.runs):
                    titles[title := tested.settings.name] = True
                    found[sets, name][title] = number(tested.results.runs[name].metrics.f1)
                share = f"{lent.seen_senses:,} of the {lent.test_senses:,} test senses"
                seen[f"{share} of {study.settings.name}"] = True
    groups: dict[str, list[Sequence[Cell]]] = defaultdict(list)
    for (sets, name), cells in found.items():
        row = [cells.get(title, number(None)) for title in titles]
        groups[f"Trained on {sets}"].append([RunName(name), *row])
    note = f"Official F1, with the first seed's model elsewhere. Training had {listed([*seen])}."
    return Table("Transfer from one data set to another", ["Run", *titles], groups, note)
