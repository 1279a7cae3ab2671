"""The same work with sentence-transformers, used as its manual shows."""

import tempfile
from collections.abc import Callable, Sequence
from typing import Any

import torch
from datasets import Dataset
from sentence_transformers import (
    CrossEncoder,
    CrossEncoderTrainer,
    CrossEncoderTrainingArguments,
    SentenceTransformer,
    SentenceTransformerTrainer,
    SentenceTransformerTrainingArguments,
)
from sentence_transformers.cross_encoder.losses import BinaryCrossEntropyLoss
from sentence_transformers.sentence_transformer.losses import ContrastiveLoss

from baselines.common.neural.device import Device
from baselines.common.options import Training
from benchmark.core.examples import Labelled
from benchmark.core.pairs import PairKind, pair_set

Work = Callable[[], Any]


def train_tower(encoder: str, training: Training, data: Labelled, kind: PairKind) -> Work:
    model = _tower(encoder, training)
    arguments = SentenceTransformerTrainingArguments(**_arguments(training))
    dataset = Dataset.from_dict(_columns(data, kind))
    return lambda: SentenceTransformerTrainer(
        model, arguments, train_dataset=dataset, loss=ContrastiveLoss(model)
    ).train()


def train_cross_encoder(encoder: str, training: Training, data: Labelled) -> Work:
    model = _cross_encoder(encoder, training)
    arguments = CrossEncoderTrainingArguments(**_arguments(training))
    pairs = _columns(data, "interpretation")
    dataset = Dataset.from_dict({name: pairs[name] for name in ("other", "sentence", "label")})
    return lambda: CrossEncoderTrainer(
        model, arguments, train_dataset=dataset, loss=BinaryCrossEntropyLoss(model)
    ).train()


def score_tower(encoder: str, training: Training, data_by_num: Sequence[Labelled]) -> Work:
    model = _tower(encoder, training)
    all_pairs = [_columns(data, "sentence") for data in data_by_num]

    def work() -> None:
        for pairs in all_pairs:
            with Device.chosen_by(training).autocast():
                model.similarity_pairwise(
                    model.encode(pairs["sentence"]), model.encode(pairs["other"])
                )

    return work


def score_cross_encoder(encoder: str, training: Training, data_by_num: Sequence[Labelled]) -> Work:
    model = _cross_encoder(encoder, training)
    all_pairs = [_columns(data, "interpretation") for data in data_by_num]

    def work() -> None:
        for pairs in all_pairs:
            with Device.chosen_by(training).autocast():
                model.predict(list(zip(pairs["other"], pairs["sentence"], strict=True)))

    return work


def _tower(encoder: str, training: Training) -> Any:
    model = SentenceTransformer(encoder)
    model.max_seq_length = training.max_tokens
    return _matched(model, training)


def _cross_encoder(encoder: str, training: Training) -> Any:
    return _matched(CrossEncoder(encoder, num_labels=1, max_length=training.max_tokens), training)


def _matched(model: Any, training: Training) -> Any:
    """With the dropout and trainable weights that our side has."""
    for name, module in model.named_modules():
        if isinstance(module, torch.nn.Dropout) and training.dropout is not None:
            module.p = training.dropout
        if name.endswith("word_embeddings") and training.freeze_word_embeddings:
            module.requires_grad_(False)
    return model


def _arguments(training: Training) -> dict[str, Any]:
    precision = Device.chosen_by(training).precision
    return {
        "output_dir": tempfile.gettempdir(),
        "num_train_epochs": training.epochs,
        "per_device_train_batch_size": training.batch_pairs,
        "learning_rate": training.learning_rate,
        "weight_decay": training.weight_decay,
        "warmup_steps": training.warmup_share,
        "bf16": precision == "bf16",
        "fp16": precision == "fp16",
        "save_strategy": "no",
        "report_to": "none",
        "disable_tqdm": True,
    }


def _columns(data: Labelled, kind: PairKind) -> dict[str, list[Any]]:
    rows = [
        (pairs.sentence, other, float(label))
        for pairs, labels in pair_set(data, kind)
        for other, label in zip(pairs.others, labels, strict=True)
    ]
    columns = map(list, zip(*rows, strict=True))
    return dict(zip(("sentence", "other", "label"), columns, strict=True))
