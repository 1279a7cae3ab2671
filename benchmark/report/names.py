"""What readers call a run."""

from collections.abc import Iterable, Sequence

METHOD_TITLES = {
    "binary_classification": "Binary classification",
    "interpretation_combination": "Interpretation combination",
    "sentence_combination": "Sentence combination",
    "contextad": "Score fusion (ContextAD)",
}
OWN_METHODS = {
    "exemplar_ranker": "likeness to each sense's training sentences",
    "language_ranker": "a small language model reads the text with each sense put in",
    "substitution": "how well a sense's spelling joins the text",
    "cloze_encoder": "a fine-tuned encoder reads the text with each sense put in",
    "exemplar_ranker_with_tower": "likeness to training sentences, with a tower",
    "exemplar_with_language": "likeness to training sentences, with a language model",
    "substitution_with_encoder": "how well a sense's spelling joins the text, with an encoder",
    "cloze_with_substitution": "an encoder and a model of spelling read each sense in place",
    "cloze_substitution_language": "an encoder, a model of spelling and a language model together",
}
IN_SHORT = OWN_METHODS | {
    "embedding_similarity": "a pretrained encoder's likeness of sentence and sense",
    "interpretation_combination": "the interpretation tower",
}
_BASELINES = (
    *("bm25", "chat_endpoint", "embedding_similarity", "generative", "most_frequent"),
    *("multi_class", "naive_bayes", "span_prediction", "tfidf_svm", "word_overlap"),
)
FAMILIES = {
    "The paper's methods": tuple(METHOD_TITLES),
    "Other baselines": _BASELINES,
    "adbench's own methods": tuple(OWN_METHODS),
}
F1_NAMES = {"f1": "F1", "class_f1": "per-class F1"}
ADDED_HERE = "Added in this workspace"
_SPELLINGS = {
    "bert": "BERT-base",
    "bm25": "BM25",
    "contextad": "ContextAD",
    "flan_t5_small": "FLAN-T5-small",
    "minilm": "MiniLM",
    "multi_class": "Multi-class",
    "naive_bayes": "Naive Bayes",
    "mpnet": "MPNet",
    "roberta": "RoBERTa",
    "scibert": "SciBERT",
    "tfidf_svm": "TF-IDF SVM",
    "tiny": "BERT-tiny",
}
_MODELS = {
    "all-MiniLM-L6-v2": "MiniLM",
    "all-mpnet-base-v2": "MPNet",
    "bert_uncased_L-2_H-128_A-2": "BERT-tiny",
    "paraphrase-multilingual-MiniLM-L12-v2": "multilingual MiniLM",
}
MARKS = "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
"""The raised letters by which a table's cells name their pretrained models."""


def model_names(models: Iterable[str]) -> list[str]:
    return [_MODELS.get(name := model.rstrip("/").rpartition("/")[2], name) for model in models]


def listed(items: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def family_of(method: str) -> str:
    return next((title for title, methods in FAMILIES.items() if method in methods), ADDED_HERE)


def spelled(word: str) -> str:
    return _SPELLINGS.get(word, word.replace("_", " "))


def readable(run: str) -> str:
    """A run's name in words: `Sentence combination (MiniLM)` for `sentence_combination-minilm`."""
    method, *variant = map(spelled, run.split("-"))
    return method[:1].upper() + method[1:] + (f" ({', '.join(variant)})" if variant else "")
