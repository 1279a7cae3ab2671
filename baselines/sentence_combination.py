"""Compare the sentence with itself, expanded: ContextAD's sentence-level tower.

The right expansion can take the acronym's place without changing the meaning. Ou, Yao, Luo, Li and
Chen, "ContextAD", International Journal of Intelligent Systems, 2023, section 4.2.
"""

from baselines.common.neural.siamese import Siamese


class SentenceCombination(Siamese):
    pair_kind = "sentence"
