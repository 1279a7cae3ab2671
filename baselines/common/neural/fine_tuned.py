"""The base of methods that fine-tune an encoder."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file, save_file

from baselines.common.attributes import STATE_FILE, load_attributes, save_attributes
from baselines.common.hub import resolve_revision
from baselines.common.neural.device import Device
from baselines.common.neural.encoder import Encoder
from baselines.common.neural.items import Inputs, Item, make_items, training_steps
from baselines.common.neural.network import Network, infer
from baselines.common.neural.pretrained import warn_of_own_pooling
from baselines.common.neural.tokens import Passage
from baselines.common.options import Pretrained, Training
from benchmark.core.errors import BenchmarkError
from benchmark.core.examples import Example, Labelled, Scores
from benchmark.core.metrics import Metrics, measure_scores
from benchmark.core.pairs import Labels, PairKind, Pairs, pair_set
from benchmark.core.run_files import Details

__all__ = ["Encoder", "FineTuned", "Inputs", "Item", "Network", "Pairs", "Passage"]
_HEAD_FILE = "head.safetensors"
_NOT_LEARNED = ("seed", "checkpoints", "device", "_details")


class FineTuned:
    """A method that fine-tunes an encoder.

    A subclass says what the encoder reads (`inputs`) and what lies on top of it (`new_network`).
    What it keeps on `self` is saved with the network, and is back before `new_network` is called.
    `adbench new NAME --fine-tuned` writes an example, and docs/fine-tuning.md explains it.
    """

    pair_kind: PairKind = "interpretation"
    scored_pairs: PairKind | None = None
    scores_candidates_independently = True

    def __init__(
        self, encoder: Pretrained, training: Training, seed: int, checkpoints: Path | None = None
    ) -> None:
        self.source, self.training = encoder, training
        self.seed, self.checkpoints = seed, checkpoints
        self.device = Device.chosen_by(training)
        self._details: dict[str, Any] = {}

    def inputs(self, pairs: Pairs) -> Inputs:
        raise NotImplementedError

    def new_network(self, encoder: Encoder) -> Network:
        raise NotImplementedError

    @cached_property
    def network(self) -> Network:
        """The pretrained encoder under a fresh head, until `fit` or `load`."""
        self._details["revision"] = resolve_revision(self.source)
        torch.manual_seed(self.seed)
        network = self.new_network(Encoder(self.source, self.training))
        network.encoder.check_architecture(reads_ahead=network.reads_ahead)
        warn_of_own_pooling(self.source)
        return network.to(self.device.kind)

    def load_pretrained(self) -> None:
        try:
            _ = self.network
        except AttributeError:  # The network needs what `fit` learns, so check the encoder alone.
            Encoder(self.source, self.training).check_architecture(reads_ahead=False)

    def fit(self, train: Labelled, validation: Labelled) -> None:
        network = self.network
        if self.training.epochs == 0:
            return
        if not train.examples or not validation.examples:
            raise BenchmarkError("there is nothing to train on. Set training.epochs to 0.")
        # Importing it is slow, and scoring does not need it.
        from baselines.common.neural.trainer import train_network

        items = self._items(pair_set(train, self.pair_kind))
        order = _sharing_order(validation.examples)
        held_out = validation.take(order)
        held_out_items = self.items(held_out.examples)

        def validate() -> Metrics:
            return measure_scores(held_out, self._scores(held_out_items))

        # A model name without a pinned revision may mean other weights tomorrow.
        revision = self._details.get("revision", "loaded")
        steps = training_steps(items, self.training, self.seed, listwise=network.listwise)
        folder = self.checkpoints / revision if self.checkpoints else None
        self._details |= train_network(
            network, steps, validate, self.training, self.device, self.seed, folder
        )

    def score(self, examples: Sequence[Example]) -> list[Scores]:
        order = _sharing_order(examples)
        items = self.items([examples[place] for place in order], self.scored_pairs)
        rows = dict(zip(order, self._scores(items), strict=True))
        return [rows[place] for place in range(len(examples))]

    def items(self, examples: Sequence[Example], kind: PairKind | None = None) -> list[Item]:
        items = self._items((Pairs.of(example, kind or self.pair_kind), ()) for example in examples)
        self._details["truncated"] = sum(item.truncated for item in items)
        return items

    def infer(
        self, compute: Callable[[Sequence[Item]], torch.Tensor], items: Sequence[Item]
    ) -> NDArray[Any]:
        self.network.eval()
        return infer(compute, items, self.device)

    def to_score(self, outputs: NDArray[np.float64]) -> NDArray[np.float64]:
        """Turn the network's outputs into stored scores, in double precision."""
        return outputs

    def details(self) -> Details:
        return Details(
            parameters=sum(weight.numel() for weight in self.network.parameters()),
            **self.device.details(),
            **self._details,
        )

    def save(self, folder: Path) -> None:
        self.network.encoder.save(folder)
        weights = self.network.state_dict()
        head = {name: weights[name] for name in weights if not name.startswith("encoder.")}
        save_file(head, folder / _HEAD_FILE)
        # A subclass with a `save` of its own sees to what cannot be saved this way.
        save_attributes(dict(self._learned()), folder, insists=type(self).save is FineTuned.save)

    def _learned(self) -> Iterator[tuple[str, Any]]:
        """The attributes that the constructor and the network do not bring back."""
        others = (*_NOT_LEARNED, *getattr(self, "scoring_options", ()))
        for name, value in vars(self).items():
            if isinstance(value, torch.nn.Module):
                is_rebuilt = value in self.network.modules()
            else:
                is_rebuilt = callable(value) or isinstance(value, re.Pattern)
            is_rebuilt |= isinstance(getattr(type(self), name, None), cached_property)
            if not is_rebuilt and name not in others:
                yield name, value

    def load(self, folder: Path) -> None:
        if (folder / STATE_FILE).exists():
            vars(self).update(load_attributes(folder))
        encoder = Encoder(Pretrained(model=str(folder)), self.training, saved=True)
        network = self.new_network(encoder)
        network.load_state_dict(
            encoder.state_dict(prefix="encoder.") | load_file(folder / _HEAD_FILE)
        )
        self.network = network.to(self.device.kind)

    def _items(self, labelled_pairs: Iterable[tuple[Pairs, Labels]]) -> list[Item]:
        words = self.training.context_words
        cut = [
            (pairs.within(words) if words else pairs, labels) for pairs, labels in labelled_pairs
        ]
        return make_items(cut, self.inputs, self.network.encoder.tokenize)

    def _scores(self, items: Sequence[Item]) -> list[Scores]:
        flat = self.to_score(self.infer(self.network.scores, items).astype(np.float64))
        return [row.tolist() for row in np.split(flat, np.cumsum([len(i) for i in items])[:-1])]


def _sharing_order(examples: Sequence[Example]) -> list[int]:
    """An order in which examples that share texts are neighbours, so a batch encodes each once."""
    keys = [(example.acronym, len(example.text), example.text) for example in examples]
    return sorted(range(len(examples)), key=keys.__getitem__)
