import gzip
from dataclasses import replace

import numpy as np
import pytest
import torch
from transformers import TrainingArguments

from baselines.common.neural import trainer
from baselines.common.neural.device import Device
from baselines.common.neural.network import infer
from baselines.common.run import Run
from benchmark.analysis.run_names import TOWERS
from benchmark.core.errors import BenchmarkError
from benchmark.core.examples import Example, Labelled
from benchmark.core.metrics import measure
from benchmark.core.pairs import write_pair_set
from tests.support.models import tiny_run


def metrics_of(run, data):
    rows = zip(data.examples, run.score(data.examples), strict=True)
    return measure(data.labels, [example.candidates[np.argmax(row)] for example, row in rows])


@pytest.mark.parametrize(
    "method", [*TOWERS, "binary_classification", "multi_class", "span_prediction"]
)
def test_training_learns_its_examples(method, train):
    run = tiny_run(
        method, training={"epochs": 16, "learning_rate": 1e-3, "dropout": 0.0, "context_words": 4}
    )
    run.load_pretrained()
    untrained = metrics_of(run, train).accuracy
    run.fit(train, train)
    assert metrics_of(run, train).accuracy > 85 > untrained + 20


def test_the_best_validated_weights_are_kept_not_the_last(train):
    """Validated against wrong labels, the model only gets worse."""
    wrong = [next(s for s in example.candidates if s != label) for example, label in train]
    validation = Labelled(train.examples, wrong)
    settings = {"epochs": 4, "validate_every": 4, "learning_rate": 1e-3}
    run = tiny_run("interpretation_combination", training=settings)
    run.fit(train, validation)
    curve = dict(run.details().curves["validation_f1"])
    assert curve[max(curve)] < curve[run.details().best_step] == max(curve.values())
    assert metrics_of(run, validation).f1 == pytest.approx(max(curve.values()))


def test_training_reads_the_stored_pairs_of_the_examples_that_it_is_given(train, tmp_path):
    def scores(data):
        run = tiny_run("interpretation_combination")
        run.fit(data, train.take([0]))
        return run.score(train.examples[:3])

    write_pair_set(train.shuffled(), "interpretation", tmp_path)
    stored = replace(train, pair_folder=tmp_path)
    assert scores(stored.take([1])) == scores(train.take([1])) != scores(stored) == scores(train)
    file = tmp_path / "interpretation.jsonl.gz"
    file.write_bytes(gzip.compress(gzip.decompress(file.read_bytes()).replace(b" the ", b" a ")))
    assert scores(stored) != scores(train)


def test_contextad_as_one_model_fuses_the_two_towers(train, validation):
    runs = [tiny_run(name) for name in (*TOWERS, "contextad")]
    for run in runs:
        run.fit(train, validation)
    interpretation, sentence, fused = (np.concatenate(run.score(train.examples)) for run in runs)
    alpha = runs[2].method.sentence_weight
    assert fused == pytest.approx(alpha * sentence + (1 - alpha) * interpretation)
    assert metrics_of(runs[2], validation).f1 >= max(metrics_of(r, validation).f1 for r in runs[:2])
    first, second, both = (run.details() for run in runs)
    assert both.parameters == first.parameters + second.parameters and both.device == "cpu"
    assert both.curves["sentence_validation_f1"] == second.curves["validation_f1"]


def test_the_softmax_head_is_trained_and_saved(train, validation, tmp_path):
    run = tiny_run("sentence_combination", head="softmax")
    before = run.method.network.classifier.weight.clone()
    run.fit(train, validation)
    assert not torch.equal(before, run.method.network.classifier.weight)
    run.save(tmp_path)
    scores = run.score(validation.examples)
    assert Run.load(tmp_path).score(validation.examples) == scores
    assert all(0 < score < 1 for row in scores for score in row)


@pytest.mark.parametrize("method", ["sentence_combination", "binary_classification", "multi_class"])
def test_mixed_precision_on_the_cpu_is_close_to_full_precision(method, train, validation):
    scores = {}
    for precision in ("fp32", "bf16"):
        run = tiny_run(method, training={"precision": precision, "dropout": 0.0})
        run.fit(train, validation)
        scores[precision] = np.concatenate(run.score(validation.examples))
    assert 0 < np.abs(scores["bf16"] - scores["fp32"]).max() < 0.05


def test_a_long_text_is_cut_around_its_acronym():
    def example(words):
        before = "filler " * words + "the network is a "
        text = before + "CNN for images" + " filler" * words
        return Example("long", text, (len(before), len(before) + 3), ("cable news", "neural net"))

    run = tiny_run("sentence_combination", training={"max_tokens": 32})
    scores = run.score([example(600)])
    assert run.details().truncated == 1
    assert scores[0][0] != scores[0][1]
    assert run.score([example(60)]) == scores


def test_scoring_batches_shrink_when_memory_runs_out(validation):
    items = tiny_run("sentence_combination").method.items(validation.examples)

    def with_room_for(room):
        def compute(batch):
            if len(batch) > room:
                raise torch.OutOfMemoryError("CUDA out of memory")
            return torch.tensor([len(item) for item in batch])

        return infer(compute, items, Device("cpu", "fp32")).tolist()

    assert with_room_for(2) == [len(item) for item in items]
    with pytest.raises(BenchmarkError, match="does not fit in memory"):
        with_room_for(0)


def test_a_diverging_loss_names_the_learning_rate(train, validation):
    run = tiny_run("binary_classification", training={"learning_rate": 1e30})
    with pytest.raises(BenchmarkError, match="learning_rate"):
        run.fit(train, validation)


def test_a_trainer_keeps_to_one_of_several_gpus(tmp_path):
    arguments = TrainingArguments(str(tmp_path), use_cpu=True, per_device_train_batch_size=1)
    arguments._n_gpu = 2  # as on a machine with two
    assert arguments.train_batch_size == 2
    trainer._PackedTrainer(network := torch.nn.Linear(1, 1), model=network, args=arguments)
    assert arguments.train_batch_size == arguments.n_gpu == 1
