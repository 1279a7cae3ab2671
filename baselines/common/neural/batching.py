"""Which pairs each training step sees."""

import math
import random
from collections.abc import Iterator, Sequence

from baselines.common.neural.items import Item
from baselines.common.options import Training


def training_steps(
    items: Sequence[Item], training: Training, seed: int, *, listwise: bool
) -> list[list[Item]]:
    """Every step of every epoch, planned ahead so that a resumed run sees the same ones.

    `shuffled` draws pairs one by one, as we assume the paper does. `grouped` keeps an example's
    pairs together, so its sentence is encoded once; a `listwise` loss always needs that.
    """
    if not listwise:
        # The upper bound keeps an acronym with hundreds of senses from exhausting memory.
        size = 1 if training.batching == "shuffled" else 2 * training.batch_pairs
        items = [piece for item in items for piece in item.pieces(size)]
    if not items:
        return []
    steps: list[list[Item]] = []
    for epoch in range(math.ceil(training.epochs)):
        order = random.Random(f"{seed}:{epoch}").sample(items, len(items))
        batches = list(_batches(order, training.batch_pairs))
        steps += batches[: math.ceil(len(batches) * min(training.epochs - epoch, 1))]
    return steps


def _batches(items: Sequence[Item], pairs_per_batch: int) -> Iterator[list[Item]]:
    """Group whole items into batches. One that is too large is followed by a smaller one."""
    batch: list[Item] = []
    room = pairs_per_batch
    for item in items:
        if batch and len(item) > 2 * room:
            yield batch
            batch, room = [], max(room, -pairs_per_batch) + pairs_per_batch
        batch.append(item)
        room -= len(item)
    yield batch
