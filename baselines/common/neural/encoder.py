"""A pretrained encoder that reads packed batches, and the ways to pool its output."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from torch import Tensor, nn

from baselines.common.hub import loading
from baselines.common.neural.device import to_device
from baselines.common.neural.packing import PACKED_ATTENTION, Layout
from baselines.common.neural.tokens import PassageTokenizer, Tokens
from baselines.common.options import Pretrained, Training
from benchmark.core.examples import Span
from benchmark.core.files import write_json

# Architectures with absolute positions, and whether these count from past the padding id.
# Any other architecture runs on padded buckets.
_PACKABLE = {"bert": False, "roberta": True, "xlm-roberta": True}

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


def load_pretrained(auto_class: Any, source: Pretrained, **options: Any) -> tuple[Any, Any]:
    """A model and its tokenizer. Code that comes with a model is never run."""
    origin: dict[str, Any] = {"revision": source.revision, "trust_remote_code": False}
    with loading(source):
        tokenizer = transformers.AutoTokenizer.from_pretrained(source.model, **origin)
        model = auto_class.from_pretrained(source.model, dtype=torch.float32, **origin, **options)
    for weight in model.parameters():
        weight.data = weight.data.clone()  # weights mapped from a file may be misaligned, and slow
    return model, tokenizer


class States:
    """The last layer's vectors of a batch. Each pooling gives rows in the order asked for."""

    def __init__(self, vectors: Tensor, starts: dict[Tokens, int]) -> None:
        self._vectors = vectors.float()
        self._starts = starts

    def mean(self, sequences: Sequence[Tokens]) -> Tensor:
        return self._pool([(self._starts[s], self._starts[s] + len(s)) for s in sequences])

    def spans(self, spans: Sequence[tuple[Tokens, Span]]) -> Tensor:
        """The mean over a span of tokens in each sequence."""
        return self._pool([(self._starts[s] + a, self._starts[s] + b) for s, (a, b) in spans])

    def _pool(self, spans: Sequence[Span]) -> Tensor:
        distinct, rows = np.unique(np.array(spans), axis=0, return_inverse=True)
        sizes = distinct[:, 1] - distinct[:, 0]
        device = self._vectors.device
        places = to_device(np.concatenate([np.arange(*span) for span in distinct]), device)
        owners = to_device(np.repeat(np.arange(len(sizes)), sizes), device)
        sums = self._vectors.new_zeros(len(sizes), self._vectors.shape[1])
        sums = sums.index_add(0, owners, self._vectors.index_select(0, places))
        means = sums / to_device(sizes, device)[:, None]
        return means.index_select(0, to_device(rows.ravel(), device))


class Encoder(nn.Module):
    def __init__(self, source: Pretrained, training: Training, *, saved: bool = False) -> None:
        """A `saved` model may be anyone's, so only safetensors are read from it."""
        super().__init__()
        self.transformer, self._tokenizer = load_pretrained(
            transformers.AutoModel,
            source,
            use_safetensors=True if saved else None,
            attn_implementation=None,
        )
        config = self.transformer.config
        self.width: int = config.hidden_size
        self._packs = config.model_type in _PACKABLE
        self._first_position = config.pad_token_id + 1 if _PACKABLE.get(config.model_type) else 0
        self._has_segments = getattr(config, "type_vocab_size", 0) > 1
        # Some tokenizers state no limit, so the model's positions decide.
        positions = config.max_position_embeddings - (self._first_position if self._packs else 2)
        self.max_tokens: int = min(training.max_tokens, positions)
        self.tokenize = PassageTokenizer(self._tokenizer.backend_tokenizer, self.max_tokens)
        if self._packs:
            self.transformer.set_attn_implementation(PACKED_ATTENTION)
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
        distinct = list(dict.fromkeys(sequences))
        layout = Layout([len(sequence) for sequence in distinct], self.device)
        starts = dict(zip(distinct, layout.starts.tolist(), strict=True))
        return States(self._run(distinct, layout), starts)

    def first_tokens(self, sequences: Sequence[Tokens]) -> Tensor:
        """Each sequence's first vector. After its attention, the last layer computes no other."""
        layout = Layout([len(sequence) for sequence in sequences], self.device)
        firsts = to_device(layout.starts, self.device)
        if not self._packs:
            return self._run(sequences, layout).index_select(0, firsts)

        def keep_firsts(_: nn.Module, inputs: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
            return tuple(vectors.index_select(1, firsts) for vectors in inputs)

        after_attention = self.transformer.encoder.layer[-1].attention.output
        with after_attention.register_forward_pre_hook(keep_firsts):
            return self._run(sequences, layout)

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

    def _run(self, sequences: Sequence[Tokens], layout: Layout) -> Tensor:
        columns = {"input_ids": np.concatenate([sequence.ids for sequence in sequences])}
        if self._has_segments:
            segments = [np.arange(len(s)) >= len(s) - s.second_segment for s in sequences]
            columns["token_type_ids"] = np.concatenate(segments)
        if self._packs:
            columns["position_ids"] = layout.positions + self._first_position
        inputs = {
            name: to_device(ids.astype(np.int64), self.device) for name, ids in columns.items()
        }
        return self._packed(inputs, layout) if self._packs else self._padded(inputs, layout)

    def _packed(self, inputs: dict[str, Tensor], layout: Layout) -> Tensor:
        row = {name: ids[None] for name, ids in inputs.items()}
        vectors: Tensor = self.transformer(**row, layout=layout).last_hidden_state
        return vectors.squeeze(0)

    def _padded(self, inputs: dict[str, Tensor], layout: Layout) -> Tensor:
        columns = {name: layout.to_buckets(ids) for name, ids in inputs.items()}
        outputs = [
            self.transformer(
                **{name: parts[number] for name, parts in columns.items()},
                attention_mask=bucket.mask.long(),
            ).last_hidden_state
            for number, bucket in enumerate(layout.buckets)
        ]
        return layout.to_packed(outputs)
