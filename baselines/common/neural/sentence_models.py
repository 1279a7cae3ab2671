"""A sentence-transformers model by name, checked as every other pretrained model is."""

from typing import Any

import torch
from sentence_transformers import SentenceTransformer

from baselines.common.hub import loading, located
from baselines.common.neural.device import Device
from baselines.common.neural.pretrained import check_vocabulary, check_weights
from baselines.common.options import Precision, Pretrained, Training
from benchmark.core.run_files import Details

_PRECISIONS: dict[torch.dtype, Precision] = {torch.float16: "fp16", torch.bfloat16: "bf16"}


def sentence_transformer(source: Pretrained, training: Training) -> Any:
    """Load and check a model. Of `training`, only `device` and `threads` count."""
    device, place = Device.chosen_by(training).kind, located(source)
    with loading(source):
        model = SentenceTransformer(place.model, revision=place.revision, device=device)
    if (transformer := model.transformers_model) is not None:
        check_vocabulary(source, model.tokenizer, transformer)
        # sentence-transformers does not pass on which weights were missing.
        with loading(source):
            _, found = type(transformer).from_pretrained(
                place.model, revision=place.revision, output_loading_info=True
            )
        check_weights(source, found["missing_keys"])
    return model


def details_of(model: Any) -> Details:
    """The size, device and precision of a model that `sentence_transformer` made."""
    weights = list(model.parameters())
    precision = _PRECISIONS.get(weights[0].dtype, "fp32")
    device = Device(model.device.type, precision)
    return Details(parameters=sum(weight.numel() for weight in weights), **device.details())
