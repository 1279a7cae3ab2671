"""The sentences that open a report and the front page."""

from collections import Counter
from collections.abc import Sequence

from benchmark.analysis.claims import TOWER_CLAIM
from benchmark.analysis.doubts import BRIEF
from benchmark.analysis.published import published
from benchmark.analysis.results import Finding, Results
from benchmark.analysis.run_names import FUSED, INTERPRETATION, SENTENCE
from benchmark.data.answer_key import AnswerKey
from benchmark.report.names import OWN_METHODS, spelled
from benchmark.report.report_params import ReportSettings

TASK = (
    "adbench is a benchmark for acronym disambiguation: picking, from a dictionary, the sense that "
    "an acronym has in a sentence."
)
THE_PAPER = (
    "The paper, ContextAD (Ou and others, 2023), fuses the scores of two networks, or towers. The "
    "interpretation tower compares the sentence with each sense. The sentence tower compares it "
    "with itself after the sense has replaced the acronym, and the paper finds that this works "
    "much better."
)
_LEADS = {
    "supported": "That supports the paper.",
    "contradicted": "That contradicts the paper.",
    "same direction": "That is the paper's direction.",
    "opposite": "That is the opposite of the paper's finding.",
    "smaller than the paper's": "Any lead is smaller than the paper's.",
}
_CANNOT_TELL = "We cannot tell whether that holds here."


def tower_findings(results: Results) -> list[Finding]:
    """The sentence tower's lead over the other, for each encoder that has both."""
    return [f for claim in results.claims if claim.statement == TOWER_CLAIM for f in claim.findings]


def about_the_paper(results: Results, key: AnswerKey, settings: ReportSettings) -> list[str]:
    """Sentences on what became of the paper's claims. The last says how far to trust that."""
    findings = tower_findings(results)
    counts = Counter(claim.verdict for claim in results.claims)
    tally = _listed([f'"{verdict}" for {count}' for verdict, count in counts.most_common()])
    lines = [f"{_lead(finding)} {_conclusion(finding, results)}" for finding in findings]
    lines.append(f"Of its {counts.total()} claims, the largest trial's verdict is {tally}.")
    if settings.paper_setting:
        return lines
    others = [spelled(f.encoder) for f in findings if f.encoder not in published().contextad.table3]
    examples, papers = key.uses("train").total(), published().contextad.training_examples
    limits = [f"{examples:,} training examples where it has {papers:,}"] * (examples < papers)
    limits += ["another test set"]
    limits += [f"other encoders ({', '.join(others)})"] if others else []
    fusions = (results.runs[f"{FUSED}-{finding.encoder}"] for finding in findings)
    limits += ["fewer epochs"] if all(BRIEF in fusion.doubts for fusion in fusions) else []
    limits += ["one seed"] if all(finding.seeds == 1 for finding in findings) else []
    return [
        *lines,
        f"This is a stand-in for the paper's setting, with {_listed(limits)}. It can neither "
        "confirm nor refute the paper's own figures.",
    ]


def contextad_figures(results: Results, reads_sciad: bool) -> list[str]:
    lines, table3 = [], published().contextad.table3 if reads_sciad else {}
    for encoder in (finding.encoder for finding in tower_findings(results)):
        quoted = (
            f" The paper has {table3[encoder][FUSED][2]} (quoted)." if encoder in table3 else ""
        )
        f1 = results.runs[f"{FUSED}-{encoder}"].metrics.f1
        lines.append(f"ContextAD has F1 {f1:.2f} with {spelled(encoder)}.{quoted}")
    return lines


def best_method(results: Results, metric: str = "f1") -> tuple[str, str]:
    """The method whose figure is the highest, and the run that gives the figure."""
    chosen = results.run_of_each_method() or {name: name for name in results.runs}
    return max(chosen.items(), key=lambda item: getattr(results.runs[item[1]].metrics, metric))


def published_metric(key: AnswerKey) -> str:
    """The F1 that published systems give on this test set."""
    systems = published().systems_on(key.checksums)
    return "class_f1" if systems and not any(system.f1 for system in systems) else "f1"


def best_and_published(results: Results, key: AnswerKey) -> str:
    """The best method, in the metric that published systems give, and its distance from theirs."""
    systems = published().systems_on(key.checksums)
    method, run = best_method(results, metric := published_metric(key))
    value = getattr(results.runs[run].metrics, metric)
    text = (
        f"{method}{' (our own)' * (method in OWN_METHODS)} is best, with "
        f"{'F1' if metric == 'f1' else 'per-class F1'} {value:.2f}"
    )
    if rivals := [system for system in systems if not system.is_baseline]:
        rival = max(rivals, key=lambda system: getattr(system, metric))
        gap = value - getattr(rival, metric)
        return (
            f"{text}: {abs(gap):.2f} {'above' if gap > 0 else 'below'} the best published system "
            f"that we know, {rival.name} ({getattr(rival, metric):.2f}, quoted)."
        )
    if systems:
        return (
            f"{text}. We can quote only the official baseline ({systems[0].f1:.2f}), and no system."
        )
    return f"{text}. We know no published result on this test set."


def _lead(finding: Finding) -> str:
    value, low, high = finding.difference
    is_papers = finding.encoder in published().contextad.table3
    return (
        f"With {spelled(finding.encoder)}, the sentence tower {'leads' if value > 0 else 'trails'} "
        f"by {abs(value):.1f} points of F1 (95% interval of its lead: {low:+.1f} to {high:+.1f}). "
        f"In the paper it leads by {'' if is_papers else 'at least '}{finding.paper:.1f}."
    )


def _conclusion(finding: Finding, results: Results) -> str:
    """What the sentence tower's lead says of the paper's claim, and any doubt about the towers."""
    doubts = (
        f" But our {title} tower {_listed(own)}."
        for title, tower in {"sentence": SENTENCE, "interpretation": INTERPRETATION}.items()
        if (own := results.runs[f"{tower}-{finding.encoder}"].doubts)
    )
    return _LEADS.get(finding.verdict, _CANNOT_TELL) + "".join(doubts)


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
