"""How much each network was trained, beside the paper's."""

from benchmark.analysis.published import published
from benchmark.core.run_files import TrainingRecord
from benchmark.report.model import Block, Cell, RunName, Table, count, number
from benchmark.report.study import Study


def blocks(study: Study) -> list[Block]:
    paper = published().contextad
    epochs = paper.training["epochs"]
    quoted = [paper.training_examples, epochs, epochs * paper.training_pairs]
    rows = [
        [RunName(name), *_amounts(study, record)]
        for name, record in study.records.items()
        if record.fits[0].details.best_step and name not in study.store.variants
    ]
    papers = ["The paper (quoted)", *map(count, [*quoted, epochs * paper.steps_per_epoch[0], None])]
    return [
        Table(
            "Training beside the paper's",
            ["Run", "Examples", "Epochs", "Pairs seen", "Steps", "Best step"],
            {"": [papers, *rows] if rows else []},
            "A pair is a sentence with one candidate sense, and is seen once in each epoch. The "
            "weights of the best step on validation are kept. These are of each run's first seed.",
            applies=study.tests_the_paper,
        )
    ]


def _amounts(study: Study, record: TrainingRecord) -> list[Cell]:
    details, epochs = record.fits[0].details, record.training.get("epochs")
    whole = epochs * study.key.pairs("train") if epochs and record.train_share == 1 else None
    return [
        count(study.examples_in(record.train_share)),
        number(epochs, "g"),
        count(details.pairs_seen or whole),
        count(details.steps),
        count(details.best_step),
    ]
