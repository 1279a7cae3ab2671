"""A page of every test example with each run's answer."""

from benchmark.analysis.judge import Judge
from benchmark.core.examples import Labelled
from benchmark.report.renderers.html import page


def error_browser(title: str, test: Labelled, judge: Judge) -> str:
    answers = {run: judge.places(run).tolist() for run in judge.runs}
    examples = [
        {
            "id": example.id,
            "before": example.text[: example.span[0]],
            "acronym": example.acronym,
            "after": example.text[example.span[1] :],
            "gold": example.candidates.index(label) if label in example.candidates else label,
        }
        for example, label in test
    ]
    senses = {example.acronym: example.candidates for example in test.examples}
    data = {"examples": examples, "senses": senses, "answers": answers}
    return page(
        "errors.html",
        title=f"adbench errors: {title}",
        links={"The report": "index.html"},
        data=data,
    )
