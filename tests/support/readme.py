"""The README's tables, from the stored results. `python -m tests.support.readme` puts them in."""

import re
from contextlib import chdir
from pathlib import Path

from adbench.profiles import profile_named, real_profiles
from benchmark.analysis.published import published
from benchmark.analysis.run_names import BINARY, FUSED, INTERPRETATION, SENTENCE
from benchmark.report.cells import NOTHING, with_interval
from benchmark.report.names import spelled
from stages.opening import Opened
from tests.conftest import ROOT

TRIALS = {
    "abstracts": ["tiny-tenth", "tiny-tenth_long", "tiny-third", "tiny", "minilm"],
    "paper-small": ["bert"],
}


def trials():
    yield "Data | Encoder | Examples | Steps | Sentence less interpretation tower | " + (
        "ContextAD less cross-encoder | ContextAD less BM25"
    )
    yield "--- | --- | --: | --: | --: | --: | --:"
    for profile, names in TRIALS.items():
        study, judge = (opened := Opened(profile_named(profile))).study, opened.judge
        for name in (name for name in names if f"{FUSED}-{name}" in judge.runs):
            record, fusion = study.records[f"{SENTENCE}-{name}"], f"{FUSED}-{name}"
            pairs = [(f"{SENTENCE}-{name}", f"{INTERPRETATION}-{name}")]
            pairs += [(fusion, f"{BINARY}-{name}"), (fusion, "bm25" * (record.train_share == 1))]
            cells = [study.settings.name.partition(",")[0], spelled(name.partition("-")[0])]
            cells += [f"{study.examples_in(record.train_share):,}"]
            cells += [f"{record.fits[0].details.steps:,}"]
            cells += [
                with_interval(judge.lead(*pair).interval(), "+.1f").text
                if pair[1] in judge.runs
                else NOTHING
                for pair in pairs
            ]
            yield " | ".join(cells)
    paper = published().contextad
    f1 = {method: figures[2] for method, figures in paper.table3["bert"].items()}
    steps = paper.training["epochs"] * paper.steps_per_epoch[0]
    yield (
        f"The paper (quoted) | BERT-base | {paper.training_examples:,} | {steps:,} | "
        f"{f1[SENTENCE] - f1[INTERPRETATION]:+.1f} | {f1[FUSED] - f1[BINARY]:+.1f} | {NOTHING}"
    )


def winners():
    yield "Data set | Best run | Test F1 | Accuracy | Best published (quoted)"
    yield "--- | --- | --: | --: | --:"
    for profile in real_profiles(Path()):
        study = Opened(profile_named(profile)).study
        run, metric = study.results.runs[name := study.best_run], study.metric
        rival = getattr(study.best_published, metric, None)
        cells = [study.settings.name, f"`{name}`", with_interval(run.intervals[metric], ".1f").text]
        cells += [f"{run.metrics.accuracy:.1f}", f"{rival:.1f}" if rival else NOTHING]
        yield " | ".join(cells)


def with_current_tables(text):
    with chdir(ROOT):
        for rows in (list(trials()), list(winners())):
            table = "".join(f"| {row} |\n" for row in rows)
            text, count = re.subn(
                rf"(?m)^\| {rows[0].partition('|')[0]}\|.*\n(\|.*\n)*", table, text
            )
            assert count == 1
    return text


if __name__ == "__main__":
    (ROOT / "README.md").write_text(with_current_tables((ROOT / "README.md").read_text()))
