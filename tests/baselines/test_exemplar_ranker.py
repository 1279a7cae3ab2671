import numpy as np
import pytest

from baselines import exemplar_ranker
from baselines.common.ranking import fit_ranker
from baselines.common.run import Run
from baselines.exemplar_ranker import Exemplars
from benchmark.core.errors import BenchmarkError
from benchmark.core.prepared import with_candidates
from tests.support.models import tiny_run

FROZEN = {"training": {"epochs": 0}, "fit_on": "train", "neighbours": 5, "balance": 0.5}


def test_importance_counts_as_copies_of_a_table_do():
    first, second = np.eye(2), np.eye(2)[::-1]
    copied = fit_ranker([first, second, second, second], [0] * 4)
    weighed = fit_ranker([first, first, second, second], [0] * 4, [1, 1, 3, 3])
    assert copied[1] > copied[0]
    assert weighed == pytest.approx(copied, abs=1e-4)


def test_a_topic_is_what_sets_the_nearest_sentences_apart():
    sentences = np.array([[0.6, 0.8, 0], [0.6, 0, 0.8]])
    (topic,) = Exemplars({}, sentences, None).topics(np.array([[0, 1.0, 0]]), neighbours=1)
    assert topic == pytest.approx(np.array([0, 1, -1]) / 2**0.5)


def test_on_training_data_no_sentence_is_its_own_exemplar(demo_rows, demo_dictionary, monkeypatch):
    data = with_candidates(demo_rows[:40], demo_dictionary)
    twice, given = data.take([*range(40)] * 2), []

    def noting(*arguments):
        given.extend(arguments)
        return fit_ranker(*arguments)

    monkeypatch.setattr(exemplar_ranker, "fit_ranker", noting)
    tiny_run("exemplar_ranker", **FROZEN).fit(twice, data.take([]))
    tables, gold, importance = given
    rows = np.array([table[row] for table, row in zip(tables, gold, strict=True)])
    column = dict(zip(exemplar_ranker.FEATURES, rows.T, strict=False))
    assert len(rows) == 80
    assert column["nearest exemplar"].max() < 0.999
    assert set(column["has an exemplar"]) == {0, 1}
    assert importance == pytest.approx(np.exp(column["log count of exemplars"]) ** -0.5)


def test_a_saved_model_keeps_its_topics(demo_rows, demo_dictionary, tmp_path):
    data = with_candidates(demo_rows[:40], demo_dictionary)
    (run := tiny_run("exemplar_ranker", **FROZEN)).fit(data, data)
    run.save(tmp_path)
    assert len(run.method.weights) == len(exemplar_ranker.FEATURES) + 1
    assert Run.load(tmp_path).score(data.examples) == run.score(data.examples)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"fit_on": "train"}, "training.epochs of 0"),
        ({"neighbours": 3, "exemplars": False}, "exemplars: true"),
        (FROZEN, "10 different training sentences"),
    ],
)
def test_options_that_cannot_work_are_refused(options, cause, demo_rows, demo_dictionary):
    few = with_candidates(demo_rows[:9], demo_dictionary)
    with pytest.raises(BenchmarkError, match=cause):
        tiny_run("exemplar_ranker", **options).fit(few, few)
