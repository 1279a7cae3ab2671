"""The base of every fine-tuned network, and how one is run outside training."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from typing import Any, Literal

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from baselines.common.neural.device import Device, is_autocast, is_out_of_memory, to_device
from baselines.common.neural.encoder import Encoder, States
from baselines.common.neural.items import Item
from baselines.common.neural.tokens import Tokens
from baselines.common.watching import progress_bar
from benchmark.core.errors import BenchmarkError


class Network(nn.Module):
    """An encoder with a head.

    Subclasses write `scores`; the default loss is a softmax over each example's candidates.
    """

    listwise = True
    """Whether the loss needs all of an example's candidates in one batch."""

    reads_ahead = False
    """Whether a token's vector has to depend on the tokens after it, which rules out decoders."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder

    def scores(self, items: Sequence[Item]) -> Tensor:
        """One number per candidate, item after item."""
        raise NotImplementedError

    def loss(self, items: Sequence[Item]) -> Tensor:
        return cross_entropy(self.by_example(self.scores(items), items), self.gold(items))

    def pairs(self, items: Sequence[Item]) -> tuple[list[Any], list[Any]]:
        """Two lists with an entry for each candidate: its example's context, and its own."""
        contexts = [item.context for item in items for _ in item.candidates]
        return contexts, [candidate for item in items for candidate in item.candidates]

    def by_example(self, scores: Tensor, items: Sequence[Item]) -> Tensor:
        """The scores with a row for each example, filled up with minus infinity."""
        rows = list(scores.float().split([len(item) for item in items]))
        return pad_sequence(rows, batch_first=True, padding_value=-torch.inf)

    def gold(self, items: Sequence[Item]) -> Tensor:
        """The place of each example's right candidate."""
        return self.tensor([item.labels.index(1) for item in items])

    def stock_kind(self) -> Literal["tower", "cross-encoder"] | None:
        """What sentence-transformers would train this network as, if it has a loss for it."""
        return None

    def forward(self, items: Sequence[Item]) -> dict[str, Tensor]:
        return {"loss": self.loss(items)}

    def encode(self, items: Sequence[Item]) -> States:
        states: States = self.encoder([sequence for item in items for sequence in item.sequences()])
        return states

    def labels(self, items: Sequence[Item]) -> Tensor:
        return self.tensor([label for item in items for label in item.labels])

    def tensor(self, numbers: Sequence[Any]) -> Tensor:
        """The numbers on the network's device, as whole ones if they all are."""
        kind = np.float32 if np.asarray(numbers).dtype.kind == "f" else np.int64
        return to_device(np.array(numbers, dtype=kind), self.encoder.device)


def in_full_precision(layer: nn.Module, vectors: Tensor) -> Tensor:
    """Apply a last layer in fp32. In bf16 its outputs would often tie."""
    kind = vectors.device.type
    with torch.autocast(kind, enabled=False) if is_autocast(kind) else nullcontext():
        outputs: Tensor = layer(vectors.float())
    return outputs


def infer(
    compute: Callable[[Sequence[Item]], Tensor], items: Sequence[Item], device: Device
) -> NDArray[Any]:
    """Join what `compute` gives for batches of `items`. The batches shrink if memory runs out."""
    outputs, done, budget = [], 0, device.scoring_tokens
    with torch.inference_mode(), device.autocast(), progress_bar("scoring", len(items)) as bar:
        while done < len(items):
            batch = list(_filling(budget, items, done))
            try:
                outputs.append(compute(batch).float())
            except RuntimeError as error:
                if not is_out_of_memory(error):
                    raise
                if len(batch) == 1:
                    raise BenchmarkError(
                        "one example does not fit in memory. Lower training.max_tokens."
                    ) from error
                budget //= 2
                continue
            done += len(batch)
            bar.update(len(batch))
    return torch.cat(outputs).cpu().numpy()


def _filling(budget: int, items: Sequence[Item], start: int) -> Iterator[Item]:
    """Items from `start` on, while their distinct sequences hold at most `budget` tokens."""
    seen: set[Tokens] = set()
    for place in range(start, len(items)):
        new = set(items[place].sequences()) - seen
        budget -= sum(map(len, new))
        if budget < 0 and place > start:
            return
        seen |= new
        yield items[place]
