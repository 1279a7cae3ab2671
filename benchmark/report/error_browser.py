"""A page of every test example with each run's answer."""

from collections.abc import Iterator

from benchmark.analysis.judge import Judge
from benchmark.core.examples import Labelled
from benchmark.report.renderers.html import page


def error_browser(title: str, test: Labelled, judge: Judge) -> str:
    def by_seed(run: str) -> Iterator[tuple[int | None, list[int]]]:
        parts = [] if run in judge.store.external else judge.store.trained_parts(run)
        is_seeded = any(judge.store.record(part).recipe.takes_seed for part in parts)
        for seed in judge.store.seeds_of(run):
            yield seed if is_seeded else None, judge.test.choose(judge.scores(run, seed)).tolist()

    answers = {run: list(by_seed(run)) for run in judge.runs}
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
    links = {"The report": "index.html"}
    return page("errors.html", title=f"adbench errors: {title}", links=links, data=data)
