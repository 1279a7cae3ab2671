"""Batches without padding, and the forward pass of BERT and RoBERTa on them.

All sequences of a batch lie end to end, so the linear layers, which do nearly all the work, see no
padding. Attention alone needs rectangles: it gathers sequences of similar length into buckets. At
16 pairs a step a GPU waits for the host, so the pass calls as few operators as it can.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, cast

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import dropout, linear, scaled_dot_product_attention

from baselines.common.neural.device import all_to_device, is_autocast

# The shortest sequence of a bucket, as a share of its longest. A GPU prefers fewer kernels.
_BUCKET_SPREAD = {"cpu": 0.75}
_GPU_BUCKET_SPREAD = 0.1
# Architectures with absolute positions, and whether these count from past the padding id.
PACKABLE = {"bert": False, "roberta": True, "xlm-roberta": True}


class Bucket(NamedTuple):
    rows: int
    width: int
    mask: Tensor
    """1 for a token and 0 for padding."""


def _filler(tokens: int) -> int:
    """At most 3% more tokens, so that sizes recur: on a CPU, oneDNN compiles a kernel for each."""
    return -tokens % (1 << max(tokens.bit_length() - 6, 0))


class Layout:
    """Maps between the packed tokens and the buckets, for sequences of the given lengths.

    Its indexes go to the device in one copy, together with `columns`, which have a number for each
    token, and `asked`, which lists sequences by their places. With `fills`, a few tokens that
    belong to no sequence follow the last.
    """

    def __init__(
        self,
        lengths: Sequence[int],
        device: torch.device,
        columns: Mapping[str, NDArray[Any]],
        asked: Sequence[int] = (),
        *,
        fills: bool = False,
    ) -> None:
        sizes = np.array(lengths)
        self.starts = np.cumsum(sizes) - sizes
        owners = np.repeat(np.arange(len(sizes)), sizes)
        sources, masks = [], []
        spread = _BUCKET_SPREAD.get(device.type, _GPU_BUCKET_SPREAD)
        waiting = np.argsort(-sizes, kind="stable")
        while len(waiting):
            width = int(sizes[waiting[0]])
            members, waiting = np.split(waiting, [(sizes[waiting] >= spread * width).sum()])
            masks.append(np.arange(width) < sizes[members, None])
            sources.append((self.starts[members, None] + np.arange(width) * masks[-1]).ravel())
        source, real = np.concatenate(sources), np.concatenate([mask.ravel() for mask in masks])
        slots = np.flatnonzero(real)
        filler = (0, _filler(len(owners)) if fills else 0)
        slot, *filled = (
            np.pad(x, filler) for x in (slots[np.argsort(source[slots])], *columns.values())
        )
        own = [source, slot, real, self.starts, sizes, owners]
        self.asked, *sent = all_to_device([np.array(asked, int), *own, *filled], device)
        self._source, self._slot, mask, self.firsts, self.sizes, self.owners = sent[: len(own)]
        self.columns = dict(zip(columns, sent[len(own) :], strict=True))
        self._areas = [each.size for each in masks]
        self.buckets = [
            Bucket(len(each), each.shape[1], part.view(each.shape))
            for each, part in zip(masks, mask.split(self._areas), strict=True)
        ]

    def to_buckets(self, packed: Tensor) -> list[Tensor]:
        """Rearrange `[tokens, ...]` into one `[rows, width, ...]` per bucket."""
        gathered = packed.index_select(0, self._source)
        parts = gathered.split(self._areas) if len(self.buckets) > 1 else [gathered]
        return [p.unflatten(0, (b.rows, b.width)) for p, b in zip(parts, self.buckets, strict=True)]

    def to_packed(self, parts: Sequence[Tensor]) -> Tensor:
        flat = [part.flatten(0, 1) for part in parts]
        return (torch.cat(flat) if len(flat) > 1 else flat[0]).index_select(0, self._slot)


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
