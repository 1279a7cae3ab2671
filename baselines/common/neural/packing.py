"""Batches without padding.

All sequences of a batch lie end to end, so the linear layers, which do nearly all the work, see no
padding. Attention alone needs rectangles: it gathers sequences of similar length into buckets, and
attends within each.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from baselines.common.neural.device import all_to_device

# The shortest sequence of a bucket, as a share of its longest. A GPU prefers fewer kernels.
_BUCKET_SPREAD = {"cpu": 0.75}
_GPU_BUCKET_SPREAD = 0.1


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
