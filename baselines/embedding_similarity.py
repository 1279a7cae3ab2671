"""Rank senses by any sentence-transformers model, untrained, with its own pooling and prompts.

Reimers and Gurevych, "Sentence-BERT", EMNLP 2019. The sentence is a query, and a sense a document.
"""

from collections.abc import Sequence

from baselines.common.neural.sentence_models import details_of, sentence_transformer
from baselines.common.options import Pretrained, Training
from benchmark.core.examples import Example, Labelled, Scores
from benchmark.core.run_files import Details


class EmbeddingSimilarity:
    scores_candidates_independently = True

    def __init__(self, encoder: Pretrained, training: Training) -> None:
        self.model = sentence_transformer(encoder, training)

    def fit(self, train: Labelled, validation: Labelled) -> None:
        """There is nothing to learn."""

    def score(self, examples: Sequence[Example]) -> list[Scores]:
        senses = sorted({sense for example in examples for sense in example.candidates})
        row_of = {sense: row for row, sense in enumerate(senses)}
        documents = self.model.encode_document(senses)
        queries = self.model.encode_query([example.text for example in examples])
        return [
            self.model.similarity(query, documents[[row_of[s] for s in example.candidates]])[0]
            for example, query in zip(examples, queries, strict=True)
        ]

    def details(self) -> Details:
        return details_of(self.model)
