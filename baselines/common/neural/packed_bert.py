"""The forward pass of BERT and RoBERTa on packed tokens, with the model's own weights.

At 16 pairs a step a GPU waits for the host, so this calls as few operators as it can: tokens are
one matrix throughout, and one product gives the queries, keys and values.
"""

from typing import Any, cast

import torch
from torch import Tensor
from torch.nn.functional import dropout, linear, scaled_dot_product_attention

from baselines.common.neural.device import is_autocast
from baselines.common.neural.packing import Layout

# Architectures with absolute positions, and whether these count from past the padding id.
PACKABLE = {"bert": False, "roberta": True, "xlm-roberta": True}


def run_packed(model: Any, layout: Layout, *, firsts_only: bool = False) -> Tensor:
    """The last layer's vectors, one row per token.

    With `firsts_only`, each sequence's first vector alone, which spares most of the last layer.
    """
    tables, ids = model.embeddings, layout.columns
    vectors = tables.word_embeddings(ids["input_ids"])
    vectors = vectors + tables.token_type_embeddings(ids["token_type_ids"])
    vectors = vectors + tables.position_embeddings(ids["position_ids"])
    vectors = tables.dropout(tables.LayerNorm(vectors))
    kind = vectors.device.type
    dtype = torch.get_autocast_dtype(kind) if is_autocast(kind) else vectors.dtype
    # The logarithm makes padding minus infinity. CUDA's autocast takes it in full precision, so it
    # is converted afterwards; otherwise attention would convert it in every layer.
    biases = [bucket.mask.log().to(dtype).view(bucket.rows, 1, 1, -1) for bucket in layout.buckets]
    for layer in model.encoder.layer:
        attended = _attend(layer.attention.self, vectors, layout, biases)
        if firsts_only and layer is model.encoder.layer[-1]:
            attended, vectors = (x.index_select(0, layout.firsts) for x in (attended, vectors))
        vectors = layer.attention.output(attended, vectors)
        vectors = layer.output(layer.intermediate(vectors), vectors)
    return cast(Tensor, vectors if firsts_only else vectors[: len(layout.owners)])


def _attend(attention: Any, vectors: Tensor, layout: Layout, biases: list[Tensor]) -> Tensor:
    parts = (attention.query, attention.key, attention.value)
    projected = linear(
        vectors,
        torch.cat([part.weight for part in parts]),
        torch.cat([part.bias for part in parts]),
    )
    by_head = projected.view(len(vectors), 3, attention.num_attention_heads, -1)
    rate = attention.dropout.p if attention.training else 0.0
    attend, attended = _by_products if vectors.device.type == "cpu" else _fused, []
    for bucket, bias in zip(layout.to_buckets(by_head), biases, strict=True):
        attended.append(attend(bucket.permute(2, 0, 3, 1, 4), bias, rate).transpose(1, 2))
    return layout.to_packed(attended).flatten(1)


def _fused(parts: Tensor, bias: Tensor, rate: float) -> Tensor:
    query, key, value = parts.unbind()
    return scaled_dot_product_attention(query, key, value, bias, rate)


def _by_products(parts: Tensor, bias: Tensor, rate: float) -> Tensor:
    """On a CPU two plain products in fp32 beat the fused kernel, which crawls in bf16."""
    exact = parts.to(torch.float32, memory_format=torch.contiguous_format, copy=True)
    query, key, value = exact.flatten(1, 2).unbind()
    bias = bias.float().expand(-1, parts.shape[2], -1, -1).flatten(0, 1)
    with torch.autocast("cpu", enabled=False):
        weights = torch.baddbmm(bias, query, key.mT, alpha=query.shape[-1] ** -0.5).softmax(-1)
        return (dropout(weights, rate) @ value).view(parts.shape[1:]).to(parts.dtype)
