"""The tree of tokens gives what plain passes give, and the ranker reads only what it has to."""

from dataclasses import replace

import numpy as np
import pytest
import torch
import transformers

from baselines.common.neural.device import Device
from baselines.common.neural.likelihoods import Likelihoods
from baselines.common.options import Pretrained
from baselines.common.run import Run
from baselines.language_ranker import WEIGHTS
from benchmark.core.errors import BenchmarkError
from benchmark.core.examples import Example, Labelled
from tests.support.models import GPT2, TINY

CPU = Device("cpu", "fp32")
SENSES = ("Connecticut", "computed tomography", "computed tomography scan", "cell type")
SCAN = Example("1", "The doctor ordered a CT of the chest at once.", (21, 23), SENSES)
TEXTS = [
    *(("The doctor ordered a", f" {sense}", " of the chest") for sense in SENSES),
    ("", "Étude", ""),
    ("A <|endoftext|> mark", " is text"),
]


def random_model(folder, architecture, **settings):
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "vocab_size": 50257}
    transformers.set_seed(0)
    config = transformers.AutoConfig.for_model(
        architecture, initializer_range=0.5, **sizes | settings
    )
    transformers.AutoModelForCausalLM.from_config(config).save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained(GPT2["model"]).save_pretrained(folder)
    return {"model": str(folder)}


def plain(model, tokenizer, parts):
    """The log-probability of all parts after the first, from one ordinary pass."""
    start, whole = (
        [tokenizer.eos_token_id, *tokenizer(text, split_special_tokens=True).input_ids]
        for text in (parts[0], "".join(parts))
    )
    with torch.no_grad():
        table = model(torch.tensor([whole])).logits[0].log_softmax(-1)
    return sum(float(table[n - 1, whole[n]]) for n in range(len(start), len(whole)))


@pytest.mark.parametrize(
    ("architecture", "settings", "shares"),
    [
        ("gpt2", {"num_attention_heads": 2}, True),
        ("llama", {"num_attention_heads": 2, "intermediate_size": 32}, True),
        ("bloom", {"num_attention_heads": 2}, False),
        ("mamba", {}, False),
    ],
)
def test_any_causal_model_gives_what_plain_passes_give(architecture, settings, shares, tmp_path):
    source = Pretrained(**random_model(tmp_path, architecture, **settings))
    likelihoods = Likelihoods(source, CPU)
    tokenizer, found = transformers.AutoTokenizer.from_pretrained(tmp_path), likelihoods(TEXTS)
    assert likelihoods.shares == shares
    assert [len(part) for part in found[TEXTS[0]]] == [1, 3]
    assert [np.concatenate(found[text]).sum() for text in TEXTS] == pytest.approx(
        [plain(likelihoods.model, tokenizer, text) for text in TEXTS], abs=1e-3
    )


def test_the_left_context_is_computed_once_for_all_candidates():
    likelihoods, tokens = Likelihoods(Pretrained(**GPT2), CPU), []
    likelihoods.model.register_forward_pre_hook(
        lambda _, given: tokens.extend(given[0][0].tolist())
    )
    likelihoods(TEXTS[:4])
    likelihoods(TEXTS[:4])
    doctor = transformers.AutoTokenizer.from_pretrained(GPT2["model"])(" doctor").input_ids[0]
    assert tokens.count(doctor) == 1


@pytest.mark.parametrize("model", [TINY["model"], "google/flan-t5-small"])
def test_a_model_that_is_not_causal_is_refused(model):
    with pytest.raises(BenchmarkError, match="cannot continue a text"):
        Likelihoods(Pretrained(model=model), CPU)


def ranker(**options):
    return Run("language_ranker", {"model": GPT2, "training": {}} | options, seed=0)


def test_it_ranks_without_training_examples_and_fits_with_some(train):
    (run := ranker(fit_examples=12)).fit(Labelled([], []), Labelled([], []))
    assert run.method.weights.tolist() == list(WEIGHTS.values())
    assert SENSES[np.argmax(run.score([SCAN])[0])].startswith("computed tomography")
    run.fit(train, train)
    assert run.method.weights.tolist() != list(WEIGHTS.values())


def test_what_is_not_shortlisted_ranks_last():
    senses = ("chest", "computed tomography", "Connecticut", "chest tube", "computed tomograph")
    (scores,) = (run := ranker(shortlist=3)).score([replace(SCAN, candidates=senses)])
    assert np.exp([scores[1], *scores[3:]]).sum() == pytest.approx(1)
    assert scores[2] < scores[0] < min(scores[1], *scores[3:]) and run.details().shortlist == 3


def test_where_the_cheap_features_are_sure_no_language_model_is_even_loaded():
    run = ranker(model="no/such-model", margin=1)
    (scores,) = run.score([replace(SCAN, candidates=("chest tube", "Connecticut"))])
    assert scores[0] == 0 > scores[1]
    with pytest.raises(BenchmarkError, match="no/such-model"):
        run.score([replace(SCAN, candidates=("cell type", "cell types"))])


@pytest.mark.parametrize("filler", ["字" * 600, " " * 1_100])
def test_a_text_of_very_long_words_is_cut_and_still_shared(filler, tmp_path):
    run, passes = ranker(model=random_model(tmp_path, "gpt2", num_attention_heads=2)), []
    run.method._likelihoods.model.register_forward_pre_hook(lambda *_: passes.append(1))
    senses = tuple(f"cell type {number}" for number in range(24))
    run.score([Example("1", f"{filler}CT{filler}", (len(filler), len(filler) + 2), senses)])
    assert 0 < len(passes) < 20
