"""No model gives junk without a word, and sentence-transformers' own are used as they are."""

import json

import numpy as np
import pytest
from safetensors.torch import load_file, save_file
from sentence_transformers import CrossEncoder, SentenceTransformer

from baselines.common.attributes import load_attributes, save_attributes
from baselines.common.run import Run
from benchmark.core.errors import BenchmarkError
from benchmark.core.files import write_json
from tests.support.models import random_model, tiny_run

BOTH = ["sentence_combination", "embedding_similarity"]


@pytest.fixture
def bert(tmp_path):
    return random_model(tmp_path, "bert")


@pytest.mark.parametrize("method", BOTH)
def test_a_model_without_a_vocabulary(method, bert, tmp_path):
    (tmp_path / "tokenizer.json").unlink()
    with pytest.raises(BenchmarkError, match="has no vocabulary"):
        tiny_run(method, encoder=bert).load_pretrained()


@pytest.mark.parametrize("method", BOTH)
def test_a_model_with_weights_of_other_names(method, bert, tmp_path):
    weights = load_file(file := tmp_path / "model.safetensors")
    save_file({n.replace("layer.1", "block.1"): w.clone() for n, w in weights.items()}, file)
    with pytest.raises(BenchmarkError, match=r"lacks 16 of its weights, such as encoder\.layer\.1"):
        tiny_run(method, encoder=bert).load_pretrained()


@pytest.mark.parametrize(
    ("method", "architecture", "settings", "cause"),
    [
        ("binary_classification", "gpt2", {}, "reads from left to right"),
        ("span_prediction", "bert", {"is_decoder": True}, "reads from left to right"),
        ("sentence_combination", "t5", {}, "t5 model, which this method cannot use"),
        ("sentence_combination", "xlnet", {"d_head": 8}, "xlnet model, which this method"),
    ],
)
def test_an_architecture_that_a_method_cannot_use(method, architecture, settings, cause, tmp_path):
    with pytest.raises(BenchmarkError, match=cause):
        tiny_run(method, encoder=random_model(tmp_path, architecture, **settings)).load_pretrained()


def test_an_encoder_is_no_language_model(bert):
    with pytest.raises(BenchmarkError, match="cannot write an answer"):
        Run("generative", {"model": bert, "training": {}}, seed=0).load_pretrained()


def test_albert_trains_as_a_cross_encoder(train, tmp_path):
    run = tiny_run("binary_classification", encoder=random_model(tmp_path, "albert"))
    run.fit(train, train.take([0]))
    assert len(set(run.score(train.examples[:1])[0])) > 1


def test_a_cased_vocabulary_that_would_be_lower_cased(bert, tmp_path, capsys):
    for name in ("tokenizer.json", "tokenizer_config.json"):
        (tmp_path / name).unlink()
    (tmp_path / "vocab.txt").write_text(
        "\n".join(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", "A", "The", "the"])
    )
    tiny_run("sentence_combination", encoder=bert).load_pretrained()
    assert "has a cased vocabulary, but" in capsys.readouterr().err


def test_a_models_own_pooling_and_prompts_are_used_or_said_not_to_be(bert, train, tmp_path, capsys):
    prompts = {"query": "ask: ", "document": "tell: "}
    SentenceTransformer(bert["model"], prompts=prompts).save(str(folder := tmp_path / "own"))
    pooling = json.loads((file := folder / "1_Pooling/config.json").read_text())
    write_json(file, pooling | {"pooling_mode": "max"})
    tiny_run("sentence_combination", encoder=str(folder)).load_pretrained()
    assert "its own max pooling, which fine-tuned methods do not use" in capsys.readouterr().err

    model, example = SentenceTransformer(str(folder)), train.examples[0]
    vectors = [
        model.encode([f"ask: {example.text}"]),
        model.encode([f"tell: {s}" for s in example.candidates]),
    ]
    run = tiny_run("embedding_similarity", encoder=str(folder))
    (scores,) = run.score([example])
    assert scores == pytest.approx(model.similarity(*vectors)[0].tolist(), abs=1e-5)
    assert (run.details().device, run.details().precision) == ("cpu", "fp32")


def test_sentence_transformers_models_are_saved_with_their_weights(bert, tmp_path):
    tower, cross = SentenceTransformer(bert["model"]), CrossEncoder(bert["model"], num_labels=1)
    next(tower.parameters()).data += 1
    save_attributes({"tower": tower, "more": [cross]}, folder := tmp_path / "saved")
    loaded = load_attributes(folder)
    np.testing.assert_allclose(loaded["tower"].encode("a"), tower.encode("a"), atol=1e-6)
    assert loaded["more"][0].predict(("a", "b")) == pytest.approx(cross.predict(("a", "b")))
    (folder / "CrossEncoder-0/pytorch_model.bin").touch()
    with pytest.raises(BenchmarkError, match="could run code"):
        load_attributes(folder)
