"""Examples in the form that a network reads, and which of their pairs each training step sees."""

import math
import random
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from baselines.common.neural.tokens import Passage, PassageTokenizer, Tokens
from baselines.common.options import Training
from benchmark.core.examples import word_count
from benchmark.core.pairs import Labels, Pairs


class Inputs(NamedTuple):
    """What a method makes of one example: a passage for all candidates, and something for each."""

    context: Passage | None
    candidates: Sequence[Passage] | Sequence[int]

    def passages(self) -> Iterator[Passage]:
        return (part for part in (self.context, *self.candidates) if isinstance(part, Passage))


@dataclass(frozen=True, slots=True)
class Item:
    """`Inputs` with `Tokens` in the place of each `Passage`."""

    context: Any
    candidates: tuple[Any, ...]
    labels: Labels = ()
    truncated: bool = False

    def __len__(self) -> int:
        return len(self.candidates)

    def sequences(self) -> Iterator[Tokens]:
        return (part for part in (self.context, *self.candidates) if isinstance(part, Tokens))

    def pieces(self, size: int) -> list["Item"]:
        """The same pairs, at most `size` candidates at a time."""
        parts = (slice(start, start + size) for start in range(0, len(self), size))
        return [Item(self.context, self.candidates[part], self.labels[part]) for part in parts]


def make_items(
    pair_set: Sequence[tuple[Pairs, Labels]],
    inputs_of: Callable[[Pairs], Inputs],
    tokenize: PassageTokenizer,
) -> list[Item]:
    all_inputs = [inputs_of(pairs) for pairs, _ in pair_set]
    tokens = tokenize(passage for inputs in all_inputs for passage in inputs.passages())
    items = []
    for (pairs, labels), inputs in zip(pair_set, all_inputs, strict=True):
        truncated = any(tokens[passage].overflowed for passage in inputs.passages())
        if truncated:
            inputs = _widest_that_fits(pairs, inputs_of, tokenize)  # noqa: PLW2901
            tokens |= tokenize(passage for passage in inputs.passages() if passage not in tokens)
        context, *candidates = (
            tokens[part] if isinstance(part, Passage) else part
            for part in (inputs.context, *inputs.candidates)
        )
        items.append(Item(context, tuple(candidates), labels, truncated))
    return items


def _widest_that_fits(
    pairs: Pairs, inputs_of: Callable[[Pairs], Inputs], tokenize: PassageTokenizer
) -> Inputs:
    def overflows(words: int) -> bool:
        tokens = tokenize(inputs_of(pairs.within(words)).passages())
        return any(sequence.overflowed for sequence in tokens.values())

    too_many = bisect_left(range(word_count(pairs.sentence) + 1), True, key=overflows)
    return inputs_of(pairs.within(max(too_many - 1, 0)))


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
