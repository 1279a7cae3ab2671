"""A pretrained encoder that reads packed batches, and the ways to pool its output."""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint

from baselines.common.neural.device import all_to_device, to_device
from baselines.common.neural.packed_bert import PACKABLE, Layout, run_packed
from baselines.common.neural.pretrained import load_pretrained
from baselines.common.neural.tokens import Passage, PassageTokenizer, Tokens
from baselines.common.options import Pretrained, Training
from benchmark.core.errors import BenchmarkError, first_line
from benchmark.core.examples import Span
from benchmark.core.files import write_json

MOST_ACTIVATIONS, MOST_GPU_ACTIVATIONS = {"cpu": 14_000_000}, 40_000_000
"""The tokens times layers times width that a step keeps at once: 1,519 tokens of BERT-base."""


class States:
    """The last layer's vectors of a batch. Each pooling gives rows in the order asked for."""

    def __init__(self, vectors: Tensor, row_of: dict[Tokens, int], layout: Layout) -> None:
        self._vectors, self._row_of, self._layout = vectors.float(), row_of, layout

    @cached_property
    def _means(self) -> Tensor:
        return _means(self._vectors, self._layout.owners, self._layout.sizes)

    def mean(self, sequences: Sequence[Tokens] | None = None) -> Tensor:
        """Each sequence's mean vector; by default, for the sequences that the encoder was given."""
        if sequences is None:
            return self._means.index_select(0, self._layout.asked)
        rows = np.array([self._row_of[sequence] for sequence in sequences])
        return self._means.index_select(0, to_device(rows, self._vectors.device))

    def marked(self, sequences: Sequence[Tokens]) -> Tensor:
        """The mean over the tokens of each sequence's first mark."""
        return self.spans([(sequence, sequence.marks[0]) for sequence in sequences])

    def spans(self, spans: Sequence[tuple[Tokens, Span]]) -> Tensor:
        """The mean over a span of tokens in each sequence."""
        packed = [self._layout.starts[self._row_of[sequence]] + span for sequence, span in spans]
        distinct, asked = np.unique(np.array(packed), axis=0, return_inverse=True)
        counts = distinct[:, 1] - distinct[:, 0]
        inside = np.concatenate([np.arange(*span) for span in distinct])
        places, owners, sizes, rows = all_to_device(
            [inside, np.repeat(np.arange(len(counts)), counts), counts, asked.ravel()],
            self._vectors.device,
        )
        return _means(self._vectors.index_select(0, places), owners, sizes).index_select(0, rows)


def _means(vectors: Tensor, owners: Tensor, sizes: Tensor) -> Tensor:
    sums = vectors.new_zeros(len(sizes), vectors.shape[1]).index_add_(0, owners, vectors)
    return sums / sizes[:, None]


class Encoder(nn.Module):
    def __init__(self, source: Pretrained, training: Training, *, saved: bool = False) -> None:
        """Load the encoder. A `saved` one may be anyone's, so only safetensors are read."""
        super().__init__()
        self.transformer, self._tokenizer = load_pretrained(
            transformers.AutoModel, source, use_safetensors=True if saved else None
        )
        config, self._name = self.transformer.config, source.model
        if getattr(config, "max_position_embeddings", 0) < 1:
            raise self._unusable("it states no number of positions")
        self.width: int = config.hidden_size
        self._activations = self.width * getattr(config, "num_hidden_layers", 1)
        # Any other architecture runs on padded buckets.
        self._packs = config.model_type in PACKABLE and not config.is_decoder
        self._first_position = config.pad_token_id + 1 if PACKABLE.get(config.model_type) else 0
        self._has_segments = getattr(config, "type_vocab_size", 0) > 1
        # Some tokenizers state no limit, so the model's positions decide.
        positions = config.max_position_embeddings - (self._first_position if self._packs else 2)
        self.max_tokens: int = min(training.max_tokens, positions)
        self.tokenize = PassageTokenizer(self._tokenizer.backend_tokenizer, self.max_tokens)
        if training.freeze_word_embeddings:
            self.transformer.get_input_embeddings().requires_grad_(False)
        for module in self.modules():
            if isinstance(module, nn.Dropout) and training.dropout is not None:
                module.p = training.dropout

    @property
    def device(self) -> torch.device:
        return torch.device(self.transformer.device)

    def forward(self, sequences: Sequence[Tokens]) -> States:
        """Encode each distinct sequence once."""
        row_of = {sequence: row for row, sequence in enumerate(dict.fromkeys(sequences))}
        layout = self._layout(list(row_of), [row_of[sequence] for sequence in sequences])
        return States(self._in_parts(list(row_of), layout, False), row_of, layout)

    def first_tokens(self, sequences: Sequence[Tokens]) -> Tensor:
        """Each sequence's first vector."""
        return self._in_parts(sequences, self._layout(sequences), True)

    def _in_parts(self, sequences: Sequence[Tokens], whole: Layout, firsts_only: bool) -> Tensor:
        """Encode a batch. Of one that is too large to train on, only the end keeps its activations.

        The rest is encoded again in the backward pass, so any loss gets the same gradient.
        """
        budget = MOST_ACTIVATIONS.get(self.device.type, MOST_GPU_ACTIVATIONS) // self._activations
        parts = (np.cumsum([len(sequence) for sequence in sequences[::-1]])[::-1] - 1) // budget
        if not torch.is_grad_enabled() or parts[0] == parts[-1]:
            return self._run(whole, firsts_only)
        *layouts, last = (
            self._layout(list(compress(sequences, parts == part)))
            for part in np.unique(parts)[::-1]
        )
        # PyTorch repeats a GPU's dropout only if one of the arguments is a tensor on that GPU.
        again = partial(checkpoint, lambda x, _: self._run(x, firsts_only), use_reentrant=False)
        vectors = [again(layout, layout.firsts) for layout in layouts]
        return torch.cat([*vectors, self._run(last, firsts_only)])

    def _run(self, layout: Layout, firsts_only: bool) -> Tensor:
        if self._packs:
            return run_packed(self.transformer, layout, firsts_only=firsts_only)
        vectors = self._padded(layout)
        return vectors.index_select(0, layout.firsts) if firsts_only else vectors

    def check_architecture(self, *, reads_ahead: bool) -> None:
        """Refuse a model that cannot encode a text.

        With `reads_ahead`, also refuse one whose tokens do not see those after them.
        """
        if self._packs:
            return
        texts = [Passage("a text about one"), Passage("a text about two")]
        try:
            with torch.no_grad():
                first, second = self.first_tokens(list(self.tokenize(texts).values()))
        except Exception as error:  # each architecture fails in its own way
            raise self._unusable(f"encoding a text fails with {first_line(error):.100}") from error
        if reads_ahead and torch.allclose(first, second, atol=1e-6):
            raise self._unusable("it reads from left to right, so all senses would get one score")

    def save(self, folder: Path) -> None:
        """Write the folder that `SentenceTransformer(folder)` opens, with mean pooling."""
        self.transformer.save_pretrained(folder)
        self._tokenizer.save_pretrained(folder)
        modules = [
            {"idx": n, "name": str(n), "path": path, "type": f"sentence_transformers.models.{kind}"}
            for n, (path, kind) in enumerate([("", "Transformer"), ("1_Pooling", "Pooling")])
        ]
        pooling = {"word_embedding_dimension": self.width, "pooling_mode_mean_tokens": True}
        write_json(folder / "modules.json", modules)
        write_json(folder / "1_Pooling" / "config.json", pooling)
        write_json(folder / "sentence_bert_config.json", {"max_seq_length": self.max_tokens})

    def _unusable(self, cause: str) -> BenchmarkError:
        return BenchmarkError(
            f"{self._name} is a {self.transformer.config.model_type} model, which this method "
            f"cannot use: {cause}. Choose an encoder such as BERT or RoBERTa."
        )

    def _layout(self, sequences: Sequence[Tokens], asked: Sequence[int] = ()) -> Layout:
        lengths = [len(sequence) for sequence in sequences]
        places = np.concatenate([np.arange(length) for length in lengths])
        columns: dict[str, Any] = {"input_ids": np.concatenate([s.ids for s in sequences])}
        if self._has_segments or self._packs:
            first_segments = [len(s) - s.second_segment * self._has_segments for s in sequences]
            columns["token_type_ids"] = places >= np.repeat(first_segments, lengths)
        if self._packs:
            columns["position_ids"] = places + self._first_position
        fills = self._packs and self.device.type == "cpu"
        return Layout(lengths, self.device, columns, asked, fills=fills)

    def _padded(self, layout: Layout) -> Tensor:
        columns = {name: layout.to_buckets(ids) for name, ids in layout.columns.items()}
        outputs = [
            self.transformer(
                **{name: parts[number] for name, parts in columns.items()},
                attention_mask=bucket.mask,
            ).last_hidden_state
            for number, bucket in enumerate(layout.buckets)
        ]
        return layout.to_packed(outputs)
