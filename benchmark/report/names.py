"""What readers call a run."""

METHOD_TITLES = {
    "binary_classification": "Binary classification",
    "interpretation_combination": "Interpretation combination",
    "sentence_combination": "Sentence combination",
    "contextad": "Score fusion (ContextAD)",
}
_SPELLINGS = {
    "bert": "BERT",
    "bm25": "BM25",
    "contextad": "ContextAD",
    "flan_t5_small": "FLAN-T5-small",
    "minilm": "MiniLM",
    "multi_class": "Multi-class",
    "naive_bayes": "Naive Bayes",
    "roberta": "RoBERTa",
    "scibert": "SciBERT",
    "tfidf_svm": "TF-IDF SVM",
    "tiny": "BERT-tiny",
}


def spelled(word: str) -> str:
    return _SPELLINGS.get(word, word.replace("_", " "))


def readable(run: str) -> str:
    """`Sentence combination (MiniLM)` for `sentence_combination-minilm`."""
    method, *variant = map(spelled, run.split("-"))
    return method[:1].upper() + method[1:] + (f" ({', '.join(variant)})" if variant else "")
