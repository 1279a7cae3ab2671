"""The pretrained models that tests use, and short ways to configure them."""

from baselines.common.run import Run

TINY = {
    "model": "google/bert_uncased_L-2_H-128_A-2",
    "revision": "30b0a37ccaaa32f332884b96992754e246e48c5f",
}
GPT2 = {"model": "distilbert/distilgpt2", "revision": "2290a62682d06624634c1f46a6ad5be0f47f38aa"}
BRIEF = {"epochs": 1, "batching": "grouped", "learning_rate": 3e-4, "device": "cpu", "threads": 1}


def tiny_run(method, *, seed=0, checkpoints=None, encoder=TINY, training=None, **options):
    options |= {"encoder": encoder, "training": BRIEF | (training or {})}
    return Run(method, options, seed, checkpoints)


def random_model(folder, architecture, **settings):
    """A very small model with BERT's vocabulary, as an `encoder` option."""
    import transformers

    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = transformers.AutoConfig.for_model(architecture, vocab_size=30522, **sizes | settings)
    transformers.set_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    tokenizer = transformers.AutoTokenizer.from_pretrained(TINY["model"], revision=TINY["revision"])
    tokenizer.save_pretrained(folder)
    return {"model": str(folder)}
