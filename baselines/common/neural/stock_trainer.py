"""Training with the models, losses and trainers of sentence-transformers.

Its models are given the network's own weights, so that validating, saving and scoring stay as they
are. It tokenises, pads and pools by itself, on the batches that our trainer would see.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sentence_transformers as st
from datasets import Dataset
from sentence_transformers.cross_encoder.losses import BinaryCrossEntropyLoss
from sentence_transformers.sentence_transformer.losses import ContrastiveLoss

from baselines.common.neural.items import Item
from baselines.common.neural.packed_bert import PACKABLE
from baselines.common.neural.supervisor import SavesTrainedWeights
from benchmark.core.errors import BenchmarkError


def stock_trainer(
    network: Any, steps: list[list[Item]], arguments: dict[str, Any], scratch: Path
) -> Any:
    network.encoder.save(scratch / "start")
    origin = {"model_name_or_path": str(scratch / "start"), "device": str(network.encoder.device)}
    dataset, batches = pairs_and_batches(steps)
    arguments |= {"batch_sampler": batches, "per_device_train_batch_size": len(batches[0])}
    if network.stock_kind() == "tower":
        tower = st.SentenceTransformer(**origin)
        tower[0].model = network.encoder.transformer
        loss = ContrastiveLoss(tower, margin=network.margin)
        given = {"args": st.SentenceTransformerTrainingArguments(**arguments), "loss": loss}
        return _TowerTrainer(network, model=tower, train_dataset=dataset, **given)
    (scratch / "start/modules.json").unlink()  # it describes a tower
    cross = st.CrossEncoder(**origin, num_labels=1, max_length=network.encoder.max_tokens)
    _share_weights(cross[0].model, network)
    given = {"model": cross, "args": st.CrossEncoderTrainingArguments(**arguments)}
    return _CrossTrainer(
        network, train_dataset=dataset, loss=BinaryCrossEntropyLoss(cross), **given
    )


class _Batches(list[list[int]]):
    """Our planned batches. `batch_sampler` wants a function that gives a sampler: this is both."""

    def __call__(self, *_: Any, **__: Any) -> "_Batches":
        return self


def pairs_and_batches(steps: list[list[Item]]) -> tuple[Any, _Batches]:
    row_of: dict[tuple[str, str | None, float], int] = {}

    def rows(item: Item) -> Iterator[int]:
        for candidate, label in zip(item.candidates, item.labels, strict=True):
            text, second, _ = candidate.passage
            pair = (item.context.passage.text, text) if item.context else (text, second)
            yield row_of.setdefault((*pair, float(label)), len(row_of))

    batches = _Batches([[row for item in step for row in rows(item)] for step in steps])
    columns = map(list, zip(*row_of, strict=True))
    return Dataset.from_dict(dict(zip(("first", "second", "label"), columns, strict=True))), batches


def _share_weights(classifier: Any, network: Any) -> None:
    transformer, (dropout, last) = network.encoder.transformer, network.classifier
    kind = transformer.config.model_type
    if kind not in PACKABLE:
        raise BenchmarkError(
            f"with sentence-transformers, the cross-encoder needs a BERT or RoBERTa, not a {kind}. "
            "Set training.trainer to adbench."
        )
    setattr(classifier, classifier.base_model_prefix, transformer)
    if kind == "bert":
        classifier.dropout, classifier.classifier = dropout, last
    else:  # RoBERTa's head holds what BERT calls the pooler
        head = classifier.classifier
        head.dense, head.dropout, head.out_proj = transformer.pooler.dense, dropout, last


class _Quiet(SavesTrainedWeights):
    def add_model_card_callback(self, *_: Any) -> None:
        """No model card is written, and filling one in would ask the Hub about the data."""


class _TowerTrainer(_Quiet, st.SentenceTransformerTrainer):
    pass


class _CrossTrainer(_Quiet, st.CrossEncoderTrainer):
    pass
