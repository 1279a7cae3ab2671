"""ContextAD: a weighted sum of the two towers' stored scores (the paper's section 4.4)."""

from collections.abc import Sequence

from benchmark.analysis.store import FUSED, TOWERS, Store, encoder_of, is_fused
from benchmark.core.documents import Document, Record
from benchmark.core.errors import BenchmarkError
from benchmark.core.metrics import Floats
from benchmark.core.splits import UNPADDED

FUSION_FILE = "fusion.json"


class Choice(Record):
    """The weight of one pair of towers, and the curves that it stands on."""

    encoder: str
    seed: int
    num: int
    """The Num that the towers were trained at."""
    sentence_weight: float
    validation_f1: list[float]
    test_f1: list[float]


class Fusion(Document):
    FORMAT = "adbench-fusion"
    COMPACT = True

    sentence_weights: list[float]
    choices: list[Choice]

    def choice(self, encoder: str, seed: int, num: int = UNPADDED) -> Choice:
        for choice in self.choices:
            if (choice.encoder, choice.seed, choice.num) == (encoder, seed, num):
                return choice
        raise BenchmarkError(f"{FUSED}-{encoder} has not been fused yet. Run `adbench repro`.")


def fuse(interpretation: Floats, sentence: Floats, sentence_weight: float) -> Floats:
    return sentence_weight * sentence + (1 - sentence_weight) * interpretation


def choose_weights(store: Store, sentence_weights: Sequence[float]) -> Fusion:
    """The best weight on validation; of equals, the smallest. The test curve is only drawn."""
    weights = sorted(set(sentence_weights))

    def curve(encoder: str, split: str, seed: int, num: int) -> list[float]:
        interpretation, sentence = (
            store.scores(f"{tower}-{encoder}", split, seed=seed, num=num, retrained=num != UNPADDED)
            for tower in TOWERS
        )
        answers = store.answers(split, num)
        return [round(answers.metrics(fuse(interpretation, sentence, w)).f1, 6) for w in weights]

    def choose(encoder: str, seed: int, num: int) -> Choice:
        validation = curve(encoder, "validation", seed, num)
        return Choice(
            encoder=encoder,
            seed=seed,
            num=num,
            sentence_weight=weights[validation.index(max(validation))],
            validation_f1=validation,
            test_f1=curve(encoder, "test", seed, num),
        )

    choices = [choose(e, seed, UNPADDED) for e in store.fused_encoders for seed in store.seeds]
    choices += [
        choose(e, store.seeds[0], n) for e in store.retrained_encoders for n in store.key.nums
    ]
    return Fusion(sentence_weights=weights, choices=choices)


def scores_of(
    store: Store,
    fusion: Fusion,
    run: str,
    *,
    split: str = "test",
    seed: int,
    num: int = UNPADDED,
    retrained: bool = False,
) -> Floats:
    """Any run's scores. A fused model keeps its weight when only the dictionary is padded."""
    if not is_fused(run):
        return store.scores(run, split, seed=seed, num=num, retrained=retrained)
    encoder = encoder_of(run)
    interpretation, sentence = (
        store.scores(f"{tower}-{encoder}", split, seed=seed, num=num, retrained=retrained)
        for tower in TOWERS
    )
    choice = fusion.choice(encoder, seed, num if retrained else UNPADDED)
    return fuse(interpretation, sentence, choice.sentence_weight)
