"""Extractive question answering: read all senses and the sentence, and point at the right sense.

Singh and Kumar, "SciDr at SDU-2020: IDEAS", SDU@AAAI-21. Only spans that are whole senses compete.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from torch import Tensor, nn

from baselines.common.neural.encoder import Encoder
from baselines.common.neural.fine_tuned import FineTuned
from baselines.common.neural.items import Inputs, Item
from baselines.common.neural.network import Network, in_full_precision
from baselines.common.neural.tokens import Passage, Tokens
from benchmark.core.pairs import Pairs

SEPARATOR = " ; "
# A longer list of senses is read in parts, each with the sentence. Senses have about five
# characters a token, so this leaves the sentence most of the token limit.
LIST_CHARACTERS_PER_TOKEN = 2


class SpanPrediction(FineTuned):
    scores_candidates_independently = False

    def inputs(self, pairs: Pairs) -> Inputs:
        """`acronym ; sense ; sense [SEP] sentence`, with the senses in alphabetical order."""
        acronym = pairs.sentence[slice(*pairs.span)]
        room = LIST_CHARACTERS_PER_TOKEN * self.training.max_tokens
        passages: dict[str, Passage] = {}
        for senses in _parts(sorted(pairs.others), room):
            text, spans = acronym, {}
            for sense in senses:
                text += SEPARATOR + sense
                spans[sense] = (len(text) - len(sense), len(text))
            marks = tuple(spans[sense] for sense in pairs.others if sense in spans)
            passages |= dict.fromkeys(senses, Passage(text, pairs.sentence, marks))
        return Inputs(None, [passages[sense] for sense in pairs.others])

    def new_network(self, encoder: Encoder) -> Network:
        return Pointer(encoder)


class Pointer(Network):
    """A sense's score is the start logit of its first token plus the end logit of its last."""

    reads_ahead = True

    def __init__(self, encoder: Encoder) -> None:
        super().__init__(encoder)
        self.start = nn.Linear(encoder.width, 1, bias=False)
        self.end = nn.Linear(encoder.width, 1, bias=False)

    def scores(self, items: Sequence[Item]) -> Tensor:
        firsts, lasts = [], []
        for item in items:
            used: Counter[Tokens] = Counter()  # a passage's marks follow its candidates' order
            for passage in item.candidates:
                start, end = passage.marks[used[passage]]
                used[passage] += 1
                firsts.append((passage, (start, start + 1)))
                lasts.append((passage, (end - 1, end)))
        states = self.encode(items)
        starts = in_full_precision(self.start, states.spans(firsts))
        return (starts + in_full_precision(self.end, states.spans(lasts))).squeeze(1)


def _parts(senses: Sequence[str], characters: int) -> Iterator[list[str]]:
    part: list[str] = []
    for sense in senses:
        if part and len(SEPARATOR.join([*part, sense])) > characters:
            yield part
            part = []
        part.append(sense)
    yield part
