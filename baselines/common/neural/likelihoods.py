"""How likely a frozen causal language model finds texts. What they start with is computed once.

The texts of a pass form a tree of tokens, in which each token attends only to its ancestors.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from os.path import commonprefix
from typing import Any, NamedTuple

import numpy as np
import torch

from baselines.common.neural.device import Device, keep_freed_memory
from baselines.common.neural.pretrained import load_language_model
from baselines.common.options import Pretrained
from benchmark.core.metrics import Floats

Parts = tuple[str, ...]
"""A text in parts. The first is given, and the others are scored."""
TOKENS_PER_PASS, GPU_TOKENS_PER_PASS = {"cpu": 256}, 2048
_MOST_KNOWN = 200_000
_PROBE = [("One", " of two", " texts"), ("One", " of three"), ("Another text", " of four")]


class _Text(NamedTuple):
    ids: tuple[int, ...]
    given: int
    """How many of its first tokens are not scored."""


class Likelihoods:
    def __init__(self, source: Pretrained, device: Device) -> None:
        keep_freed_memory()
        self.model, self._tokenizer = load_language_model(
            source, device.kind, device.dtype, causal_only=True
        )
        self._room = TOKENS_PER_PASS.get(device.kind, GPU_TOKENS_PER_PASS)
        self._known: dict[Parts, list[Floats]] = {}
        self.shares = self._can_share()

    def __call__(self, texts: Sequence[Parts]) -> dict[Parts, list[Floats]]:
        """For each scored part of each text, the log-probabilities of its tokens."""
        if len(self._known) > _MOST_KNOWN:
            self._known.clear()
        if new := [text for text in dict.fromkeys(texts) if text not in self._known]:
            self._known |= self.computed(new)
        return {text: self._known[text] for text in texts}

    def computed(self, texts: Sequence[Parts]) -> dict[Parts, list[Floats]]:
        tokenizer = self._tokenizer
        first = next(x for x in (tokenizer.bos_token_id, tokenizer.eos_token_id) if x is not None)
        encoded = tokenizer(
            ["".join(parts) for parts in texts],
            add_special_tokens=False,
            split_special_tokens=True,
            return_offsets_mapping=True,
        )
        tokenised, cuts = [], []
        for parts, ids, spans in zip(texts, encoded.input_ids, encoded.offset_mapping, strict=True):
            ends = np.cumsum([len(part) for part in parts[:-1]])
            counts = np.searchsorted([end for _, end in spans], ends, side="right")
            tokenised.append(_Text((first, *ids), 1 + counts[0]))
            cuts.append(counts[1:] - counts[0])
        found = dict(pair for tree in self._passes(tokenised) for pair in self._scored(tree))
        rows = zip(texts, tokenised, cuts, strict=True)
        return {parts: np.split(found[text], cut) for parts, text, cut in rows}

    def _passes(self, texts: Sequence[_Text]) -> Iterator[list[_Text]]:
        """Group the texts in their sorted order, in which those that start alike are neighbours."""
        group, size = list[_Text](), 0
        for text in sorted(set(texts)):
            shared = len(commonprefix([group[-1].ids, text.ids])) if group else 0  # noqa: RUF071
            # A long start that the texts share is worth a larger pass.
            is_full = size + len(text.ids) - shared > max(self._room, 2 * shared)
            if group and (is_full or not self.shares):
                yield group
                group, size, shared = [], 0, 0
            group.append(text)
            size += len(text.ids) - shared
        yield group

    @torch.inference_mode()
    def _scored(self, texts: list[_Text]) -> Iterator[tuple[_Text, Floats]]:
        nodes: dict[tuple[int, int], int] = {}  # Each is known by its parent and its token.
        asked: list[tuple[int, int]] = []
        for text in texts:
            node, path = -1, []
            for token in text.ids[:-1]:
                path.append(node := nodes.setdefault((node, token), len(nodes)))
            asked += zip(path[text.given - 1 :], text.ids[text.given :], strict=True)
        sees = np.eye(len(nodes), dtype=bool)
        for (parent, _), node in nodes.items():
            sees[node] |= sees[parent] & (parent >= 0)
        kept, rows = np.unique(np.array(asked)[:, 0], return_inverse=True)
        logits = self._logits([token for _, token in nodes], sees, kept).float()
        chosen = logits[rows, [token for _, token in asked]] - logits.logsumexp(dim=1)[rows]
        ends = np.cumsum([len(text.ids) - text.given for text in texts])
        return zip(texts, np.split(chosen.cpu().double().numpy(), ends[:-1]), strict=True)

    def _logits(self, tokens: list[int], sees: Any, kept: Any) -> Any:
        ids, sees, kept = (torch.tensor(x, device=self.model.device) for x in (tokens, sees, kept))
        if not self.shares:
            return self.model(ids[None], use_cache=False).logits[0, kept]
        return self.model(
            ids[None],
            attention_mask=sees[None, None].to(self.model.dtype).log(),
            position_ids=sees.sum(dim=1)[None] - 1,
            logits_to_keep=kept,
            use_cache=False,
        ).logits[0]

    def _can_share(self) -> bool:
        """Whether a tree gives what plain passes give. A recurrent model, for one, has no mask."""
        plain = self._probe(shares=False)
        try:
            gap = np.abs(self._probe(shares=True) - plain).max()
        except Exception:  # Each architecture fails in its own way.
            return False
        return bool(gap < (1e-3 if self.model.dtype == torch.float32 else 0.3))

    def _probe(self, *, shares: bool) -> Floats:
        self.shares = shares
        return np.concatenate([part for parts in self.computed(_PROBE).values() for part in parts])


likelihoods_of = lru_cache(1)(Likelihoods)
"""The folds of a cross-validation share one model, and what it has read."""
