"""Ranking candidates by a weighted sum of their features."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.optimize import minimize
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.pipeline import make_pipeline

from benchmark.core.metrics import Floats


def fit_ranker(
    tables: Sequence[Floats],
    gold: Sequence[int],
    importance: Sequence[float] | None = None,
    start: Floats | None = None,
) -> Floats:
    """Weights by which a softmax over each table's rows picks the gold one, under an L2 penalty.

    `importance` says how much each table counts beside the others. The penalty draws the weights
    towards `start`, or else to zero.
    """
    counted = np.ones(len(tables)) if importance is None else np.array(importance)
    counted = counted / counted.mean()
    features = np.concatenate(tables)
    start = np.zeros(features.shape[1]) if start is None else start
    offsets = features @ start
    spread = np.where(features.std(axis=0) > 1e-6, features.std(axis=0), np.inf)
    features = features / spread
    sizes = np.array([len(table) for table in tables])
    starts = np.cumsum(sizes) - sizes
    chosen = counted @ features[starts + gold]

    def loss_and_gradient(weights: Floats) -> tuple[float, Floats]:
        logits = offsets + features @ weights
        totals = np.logaddexp.reduceat(logits, starts)
        shares = np.exp(logits - np.repeat(totals, sizes)) * np.repeat(counted, sizes)
        loss = counted @ (totals - offsets[starts + gold]) - chosen @ weights
        return loss + weights @ weights / 2, shares @ features - chosen + weights

    best = minimize(loss_and_gradient, np.zeros(len(spread)), jac=True, method="L-BFGS-B")
    return np.asarray(start + best.x / spread)


def tf_idf(**options: Any) -> Any:
    """A TF-IDF vectoriser. It hashes words, so that those which training never saw still match."""
    counts = HashingVectorizer(
        n_features=2**18, strip_accents="unicode", alternate_sign=False, norm=None, **options
    )
    return make_pipeline(counts, TfidfTransformer(sublinear_tf=True))
