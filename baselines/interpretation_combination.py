"""Compare the sentence with each expansion on its own: ContextAD's phrase-level tower.

Ou, Yao, Luo, Li and Chen, "ContextAD", International Journal of Intelligent Systems, 2023, section
4.2, after Egan and Bohannon, SDU@AAAI-21.
"""

from baselines.common.neural.siamese import Siamese


class InterpretationCombination(Siamese):
    pair_kind = "interpretation"
