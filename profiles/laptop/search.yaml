# The tries that `adbench search` gives each fine-tuned method. They are judged on validation alone.
# Each change is made to the best settings so far, so every method gets the same number of tries.
tiny:
  methods:
    - sentence_combination
    - interpretation_combination
    - binary_classification
    - multi_class
    - span_prediction
    - exemplar_ranker
  start:
    epochs: 4
    learning_rate: 1.0e-3
    context_words: 8
    batch_pairs: 64
    validate_every: 160 # twice an epoch
    freeze_word_embeddings: false
  changes:
    - {learning_rate: 4.0e-4}
    - {learning_rate: 2.0e-3}
    - {context_words: 4}
    - {context_words: 16}
    - {context_words: 32}
    - {batch_pairs: 16, validate_every: 640}
    - {freeze_word_embeddings: true}
