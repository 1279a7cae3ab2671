"""The same work with sentence-transformers, with every shortcut that its manual offers."""

import tempfile

import sentence_transformers as st
import torch
from sentence_transformers.cross_encoder.losses import BinaryCrossEntropyLoss
from sentence_transformers.sentence_transformer.losses import ContrastiveLoss

from baselines.common.neural.device import Device
from baselines.common.neural.stock_trainer import pairs_and_batches
from baselines.common.neural.trainer import trainer_arguments
from benchmark.core.pairs import pair_set


def train_tower(encoder, training, steps):
    model, (dataset, arguments) = _tower(encoder, training), _data_and_arguments(training, steps)
    arguments = st.SentenceTransformerTrainingArguments(**arguments)
    return lambda: _TowerTrainer(
        model, arguments, train_dataset=dataset, loss=ContrastiveLoss(model)
    ).train()


def train_cross_encoder(encoder, training, steps):
    model, (dataset, arguments) = (
        _cross_encoder(encoder, training),
        _data_and_arguments(training, steps),
    )
    arguments = st.CrossEncoderTrainingArguments(**arguments)
    return lambda: _CrossTrainer(
        model, arguments, train_dataset=dataset, loss=BinaryCrossEntropyLoss(model)
    ).train()


def score_tower(encoder, training, data):
    """Each distinct text is encoded once. `encode` sorts them by length."""
    model, pairs = _tower(encoder, training), _pairs(data, "sentence")

    def work():
        rows = {text: row for row, text in enumerate(dict.fromkeys(t for p in pairs for t in p))}
        with Device.chosen_by(training).autocast():
            vectors = model.encode(list(rows), convert_to_tensor=True)
        model.similarity_pairwise(*(vectors[[rows[pair[n]] for pair in pairs]] for n in (0, 1)))

    return work


def score_cross_encoder(encoder, training, data):
    model, pairs = _cross_encoder(encoder, training), _pairs(data, "interpretation")

    def work():
        with Device.chosen_by(training).autocast():
            model.predict(list({(sense, sentence): None for sentence, sense in pairs}))

    return work


class _NoModelCard:
    def add_model_card_callback(self, *_):
        """Our side writes none either."""


class _TowerTrainer(_NoModelCard, st.SentenceTransformerTrainer):
    pass


class _CrossTrainer(_NoModelCard, st.CrossEncoderTrainer):
    pass


def _tower(encoder, training):
    model = st.SentenceTransformer(encoder)
    model.max_seq_length = training.max_tokens
    return _matched(model, training)


def _cross_encoder(encoder, training):
    model = st.CrossEncoder(encoder, num_labels=1, max_length=training.max_tokens)
    return _matched(model, training)


def _matched(model, training):
    """With the dropout and trainable weights that our side has, and as well aligned in memory."""
    for name, module in model.named_modules():
        if isinstance(module, torch.nn.Dropout) and training.dropout is not None:
            module.p = training.dropout
        if name.endswith("word_embeddings") and training.freeze_word_embeddings:
            module.requires_grad_(False)
    for weight in model.parameters():
        weight.data = weight.data.clone(memory_format=torch.contiguous_format)
    return model


def _data_and_arguments(training, steps):
    """Our own batches, through its `batch_sampler`, and our optimiser's settings."""
    dataset, batches = pairs_and_batches(steps)
    arguments = trainer_arguments(training, Device.chosen_by(training), 0, tempfile.gettempdir())
    return dataset, arguments | {"batch_sampler": batches}


def _pairs(data, kind):
    return [(pairs.sentence, other) for pairs, _ in pair_set(data, kind) for other in pairs.others]
