"""Write a page of each run's answer to every test example. It quotes data, so git ignores it."""

from collections.abc import Iterator

from benchmark.analysis.judge import Judge
from benchmark.core.examples import Labelled
from benchmark.core.files import write_text
from benchmark.report.renderers.html import page
from benchmark.report.report_params import ERRORS_FILE
from stages.opening import Opened
from stages.parameters.profile import Profile


def main(profile: Profile) -> None:
    opened = Opened(profile)
    text = error_browser(profile.params.report.title, opened.test_split(), opened.judge)
    write_text(profile.reports / ERRORS_FILE, text)


def error_browser(title: str, test: Labelled, judge: Judge) -> str:
    def by_seed(run: str) -> Iterator[tuple[int | None, list[int]]]:
        parts = [] if run in judge.store.external else judge.store.trained_parts(run)
        is_seeded = any(judge.store.record(part).recipe.takes_seed for part in parts)
        for seed in judge.store.seeds_of(run):
            yield seed if is_seeded else None, judge.places(run, seed=seed).tolist()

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
