"""Packing, grouping and shared texts change the speed, and nothing else."""

import numpy as np
import pytest
import torch
import transformers
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.losses import ContrastiveLoss

from baselines.common.neural import encoder
from baselines.common.neural.items import make_items, training_steps
from baselines.common.options import Training
from benchmark.core.pairs import pair_set
from tests.support.counting import counted_step
from tests.support.models import TINY, random_model, tiny_run


def items_of(method, data):
    tokenize = method.network.encoder.tokenize
    return make_items(list(pair_set(data, method.pair_kind)), method.inputs, tokenize)


@pytest.mark.parametrize("name", ["sentence_combination", "interpretation_combination"])
@pytest.mark.parametrize("piece", [1, 100], ids=["shuffled", "grouped"])
def test_loss_and_gradients_equal_contrastive_loss(name, piece, validation):
    method = tiny_run(name, training={"dropout": 0.0}).method
    items = [part for item in items_of(method, validation) for part in item.pieces(piece)]
    ours = method.network.loss(items)
    ours.backward()

    stock = SentenceTransformer(TINY["model"], revision=TINY["revision"], device="cpu").eval()
    rows = [
        (pairs.sentence, other, label)
        for pairs, labels in pair_set(validation, method.pair_kind)
        for other, label in zip(pairs.others, labels, strict=True)
    ]
    firsts, seconds, labels = map(list, zip(*rows, strict=True))
    features = [stock.preprocess(firsts), stock.preprocess(seconds)]
    theirs = ContrastiveLoss(stock)(features, torch.tensor(labels))
    theirs.backward()

    torch.testing.assert_close(ours, theirs)
    expected = {n: w.grad for n, w in stock[0].auto_model.named_parameters() if w.grad is not None}
    transformer = method.network.encoder.transformer
    got = {n: w.grad for n, w in transformer.named_parameters() if w.grad is not None}
    assert max(gradient.abs().max() for gradient in expected.values()) > 1e-3
    torch.testing.assert_close(got, expected, atol=1e-6, rtol=1e-3)


def test_the_cross_encoder_equals_bert_for_sequence_classification(validation):
    run = tiny_run("binary_classification")
    source = {"pretrained_model_name_or_path": TINY["model"], "revision": TINY["revision"]}
    stock = transformers.AutoModelForSequenceClassification.from_pretrained(**source, num_labels=1)
    stock.classifier = run.method.network.classifier[1]
    examples = validation.examples
    batch = transformers.AutoTokenizer.from_pretrained(**source)(
        [sense for example in examples for sense in example.candidates],
        [example.text for example in examples for _ in example.candidates],
        padding=True,
        return_tensors="pt",
    )
    expected = stock.eval()(**batch).logits.sigmoid().flatten().tolist()
    assert np.concatenate(run.score(examples)) == pytest.approx(expected, abs=1e-6)


def test_a_saved_tower_opens_in_sentence_transformers(train, validation, tmp_path):
    run = tiny_run("interpretation_combination")
    run.fit(train, validation)
    run.save(tmp_path)
    stock = SentenceTransformer(str(tmp_path), device="cpu")
    example = validation.examples[0]
    expected = stock.similarity(
        stock.encode([example.text]), stock.encode(list(example.candidates))
    )
    assert run.score([example])[0] == pytest.approx(expected[0].tolist(), abs=1e-5)


@pytest.mark.parametrize("architecture", ["roberta", "distilbert"], ids=["packed", "padded"])
def test_other_architectures_give_their_own_vectors(architecture, validation, tmp_path):
    random_model(tmp_path, architecture)
    tokenizer = transformers.AutoTokenizer.from_pretrained(tmp_path)
    run = tiny_run("sentence_combination", encoder={"model": str(tmp_path)})
    plain = transformers.AutoModel.from_pretrained(tmp_path).eval()

    def vector(text):
        return plain(tokenizer(text, return_tensors="pt").input_ids).last_hidden_state.mean(1)

    examples = validation.examples[:5]
    expected = [
        torch.cosine_similarity(vector(example.text), vector(example.expanded(sense))).item()
        for example in examples
        for sense in example.candidates
    ]
    assert np.concatenate(run.score(examples)) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("batching", ["shuffled", "grouped"])
def test_every_pair_is_seen_once_an_epoch_in_batches_of_the_asked_size(batching, train):
    items = items_of(tiny_run("sentence_combination").method, train)
    steps = training_steps(items, Training(epochs=2, batching=batching), seed=1, listwise=False)

    def pairs(batch):
        return [(id(i.context), id(c)) for i in batch for c in i.candidates]

    assert sorted(pair for step in steps for pair in pairs(step)) == sorted(2 * pairs(items))
    assert len(steps) == pytest.approx(2 * len(pairs(items)) / 16, abs=2)
    if batching == "shuffled":
        assert {len(step) for step in steps[:5]} == {16}


@pytest.mark.parametrize(
    ("method", "architecture"),
    [
        ("sentence_combination", None),
        ("binary_classification", None),
        ("binary_classification", "roberta"),
    ],
)
def test_both_trainers_give_the_same_scores(method, architecture, train, validation, tmp_path):
    source = random_model(tmp_path, architecture) if architecture else TINY
    settings = {"dropout": 0.0, "epochs": 2, "learning_rate": 1e-2 if architecture else 3e-4}
    scores = {}
    for trainer in ("adbench", "sentence-transformers"):
        run = tiny_run(method, encoder=source, training=settings | {"trainer": trainer})
        untrained = np.concatenate(run.score(validation.examples))
        run.fit(train, validation)
        scores[run.details().trainer] = np.concatenate(run.score(validation.examples))
    assert np.abs(scores["adbench"] - untrained).max() > 0.02
    assert scores["sentence-transformers"] == pytest.approx(scores["adbench"], abs=1e-4)


def test_a_method_without_a_stock_loss_says_whose_trainer_ran(train, capsys):
    run = tiny_run("multi_class", training={"trainer": "sentence-transformers"})
    run.fit(train, train)
    assert run.details().trainer == "adbench" and "has no loss for" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["sentence_combination", "binary_classification", "multi_class"])
@pytest.mark.parametrize("architecture", [None, "distilbert"], ids=["packed", "padded"])
def test_a_step_that_is_split_keeps_less_and_has_the_same_gradient(
    name, architecture, validation, tmp_path, monkeypatch
):
    source = random_model(tmp_path, architecture) if architecture else TINY
    run = tiny_run(name, encoder=source, training={"dropout": 0.0, "epochs": 0})
    run.fit(validation, validation)
    network, items = run.method.network, items_of(run.method, validation)

    def step():
        network.zero_grad()
        kept = []
        with torch.autograd.graph.saved_tensors_hooks(lambda x: kept.append(x) or x, lambda x: x):
            loss = network.loss(items)
        loss.backward()
        activations = sum(x.numel() for x in kept if x.grad_fn and x.numel() and not x._is_view())
        return activations, {n: w.grad for n, w in network.named_parameters() if w.grad is not None}

    whole, expected = step()
    monkeypatch.setitem(encoder.MOST_ACTIVATIONS, "cpu", 60 * network.encoder._activations)
    in_parts, got = step()
    assert in_parts < whole / 3 and max(x.abs().max() for x in expected.values()) > 1e-4
    torch.testing.assert_close(got, expected, atol=1e-6, rtol=1e-3)


def test_a_step_in_parts_repeats_the_dropout_of_its_device(validation, monkeypatch):
    """PyTorch learns whose random state to keep from the tensors among the arguments."""
    method, devices = tiny_run("sentence_combination").method, []
    items, network = items_of(method, validation), method.network.to("meta")

    def noting(function, *arguments, **options):
        devices.append({x.device.type for x in arguments if isinstance(x, torch.Tensor)})
        return function(*arguments)

    monkeypatch.setattr(encoder, "checkpoint", noting)
    monkeypatch.setattr(encoder, "MOST_GPU_ACTIVATIONS", 60 * network.encoder._activations)
    network.loss(items)
    assert devices and all(found == {"meta"} for found in devices)


@pytest.mark.parametrize("name", ["sentence_combination", "binary_classification"])
def test_a_step_makes_two_copies_to_the_device(name, validation):
    """The tokens and the labels."""
    method = tiny_run(name).method
    items = items_of(method, validation)
    assert counted_step(method.network.to("meta"), items).copies == 2
