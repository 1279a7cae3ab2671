"""Ask a language model what the acronym stands for, and see how likely it finds each answer.

ContextAD's section 7 names this as future work. Nothing is trained. The model may be an
encoder-decoder, such as FLAN-T5 (Chung et al., 2022), or a decoder alone.
"""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from baselines.common.hub import resolve_revision
from baselines.common.neural.device import Device
from baselines.common.neural.pretrained import load_language_model
from baselines.common.options import Pretrained, Training
from baselines.common.watching import progress_bar
from benchmark.core.examples import Example, Labelled, Scores, window, word_count
from benchmark.core.run_files import Details

PROMPT = "{text}\n\nWhat does {acronym} stand for in this text?\nAnswer:"
ANSWERS_PER_BATCH = 32
IGNORED = -100


class Generative:
    """A sense's score is the mean log-probability of its tokens."""

    scores_candidates_independently = True

    def __init__(self, model: Pretrained, training: Training, prompt: str = PROMPT) -> None:
        self.source, self.training, self.prompt = model, training, prompt
        self.device = Device.chosen_by(training)
        self.truncated = 0

    def load_pretrained(self) -> None:
        _ = self._model_and_tokenizer

    def fit(self, train: Labelled, validation: Labelled) -> None:
        """Only loads the model, so that scoring is not timed for that."""
        self.load_pretrained()

    def score(self, examples: Sequence[Example]) -> list[Scores]:
        self.load_pretrained()  # it may change the precision
        self.truncated = 0
        rows: list[Scores] = []
        bar = progress_bar("scoring", len(examples))
        with torch.inference_mode(), self.device.autocast(), bar:
            for example in examples:
                question, senses = self._question(example), example.candidates
                starts = range(0, len(senses), ANSWERS_PER_BATCH)
                parts = [
                    self._likelihoods(question, senses[n:][:ANSWERS_PER_BATCH]) for n in starts
                ]
                rows.append(torch.cat(parts).tolist())
                bar.update()
        return rows

    def details(self) -> Details:
        return Details(
            parameters=self._model_and_tokenizer[0].num_parameters(),
            revision=resolve_revision(self.source),
            truncated=self.truncated,
            **self.device.details(),
        )

    def save(self, folder: Path) -> None:
        """Nothing is saved: the options name the model, and nothing was learned."""

    def load(self, folder: Path) -> None:
        """Nothing was saved, so nothing is loaded."""

    @cached_property
    def _model_and_tokenizer(self) -> tuple[Any, Any]:
        model, tokenizer = load_language_model(self.source, self.device.kind)
        # FLAN-T5's activations reach 105,000, and fp16 ends at 65,504.
        if model.config.model_type.endswith("t5") and self.device.precision == "fp16":
            self.device = Device(self.device.kind, "fp32")
        return model, tokenizer

    def _question(self, example: Example) -> list[int]:
        """The prompt's tokens, with the text narrowed around the acronym until they fit."""
        words = widest = self.training.context_words or word_count(example.text)
        while True:
            text = example.text[slice(*window(example.text, example.span, words))]
            prompt = self.prompt.replace("{acronym}", example.acronym).replace("{text}", text)
            ids: list[int] = self._model_and_tokenizer[1](prompt).input_ids
            if len(ids) <= self.training.max_tokens or words == 0:
                self.truncated += words < widest
                return ids
            words = words * 3 // 4

    def _likelihoods(self, question: list[int], senses: Sequence[str]) -> Tensor:
        model, tokenizer = self._model_and_tokenizer
        answers = tokenizer([f" {sense}" for sense in senses], add_special_tokens=False).input_ids
        rows = [torch.tensor([*answer, tokenizer.eos_token_id]) for answer in answers]
        targets = pad_sequence(rows, batch_first=True, padding_value=IGNORED).to(model.device)
        asked = torch.tensor([question], device=model.device)
        if model.config.is_encoder_decoder:
            states = model.get_encoder()(asked).last_hidden_state.expand(len(rows), -1, -1)
            shifted = model.prepare_decoder_input_ids_from_labels(targets)
            logits = model(
                encoder_outputs=(states,), decoder_input_ids=shifted, use_cache=False
            ).logits
        else:
            ids = torch.cat([asked.expand(len(rows), -1), targets[:, :-1].clamp(min=0)], dim=1)
            logits = model(ids, logits_to_keep=targets.shape[1], use_cache=False).logits
        losses = cross_entropy(logits.float().flatten(0, 1), targets.flatten(), reduction="none")
        return -losses.view_as(targets).sum(dim=1) / (targets != IGNORED).sum(dim=1)
