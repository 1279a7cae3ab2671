"""Batches without padding.

All sequences of a batch lie end to end in one row, so the linear layers, which do nearly all the
work, see no padding. Attention alone needs rectangles: it gathers sequences of similar length into
buckets, and runs PyTorch's fused kernel on each.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface

from baselines.common.neural.device import to_device

PACKED_ATTENTION = "adbench_packed"
# The shortest sequence of a bucket, as a share of its longest. A GPU prefers fewer kernels.
_BUCKET_SPREAD = {"cpu": 0.75}
_GPU_BUCKET_SPREAD = 0.2


class Bucket(NamedTuple):
    rows: int
    width: int
    mask: Tensor


class Layout:
    """Maps between the packed row and the buckets, for sequences of the given lengths."""

    def __init__(self, lengths: Sequence[int], device: torch.device) -> None:
        sizes = np.array(lengths)
        self.starts = np.cumsum(sizes) - sizes
        self.positions = np.arange(sizes.sum()) - np.repeat(self.starts, sizes)
        self.buckets: list[Bucket] = []
        sources, real = [], []
        spread = _BUCKET_SPREAD.get(device.type, _GPU_BUCKET_SPREAD)
        waiting = np.argsort(-sizes, kind="stable")
        while len(waiting):
            width = int(sizes[waiting[0]])
            members, waiting = np.split(waiting, [(sizes[waiting] >= spread * width).sum()])
            mask = np.arange(width) < sizes[members, None]
            sources.append((self.starts[members, None] + np.arange(width) * mask).ravel())
            real.append(mask.ravel())
            self.buckets.append(Bucket(len(members), width, to_device(mask, device)))
        source, slots = np.concatenate(sources), np.flatnonzero(np.concatenate(real))
        self._source = to_device(source, device)
        self._slot = to_device(slots[np.argsort(source[slots])], device)

    def to_buckets(self, packed: Tensor) -> list[Tensor]:
        """From `[tokens, ...]` to one `[rows, width, ...]` per bucket."""
        parts = packed.index_select(0, self._source).split([b.rows * b.width for b in self.buckets])
        return [p.unflatten(0, (b.rows, b.width)) for p, b in zip(parts, self.buckets, strict=True)]

    def to_packed(self, parts: Sequence[Tensor]) -> Tensor:
        return torch.cat([part.flatten(0, 1) for part in parts]).index_select(0, self._slot)


def _attend(
    module: torch.nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: None,
    *,
    layout: Layout,
    scaling: float | None = None,
    dropout: float = 0.0,
    **_: Any,
) -> tuple[Tensor, None]:
    """Takes `[1, heads, tokens, size]` and returns `[1, tokens, heads, size]`."""
    gathered = (layout.to_buckets(x.squeeze(0).transpose(0, 1)) for x in (query, key, value))
    attended = [
        scaled_dot_product_attention(
            q.transpose(1, 2),
            k.transpose(1, 2),
            v.transpose(1, 2),
            attn_mask=bucket.mask[:, None, None],
            dropout_p=dropout,
            scale=scaling,
        ).transpose(1, 2)
        for bucket, q, k, v in zip(layout.buckets, *gathered, strict=True)
    ]
    return layout.to_packed(attended).unsqueeze(0), None


AttentionInterface.register(PACKED_ATTENTION, _attend)
