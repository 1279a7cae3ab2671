# Real results on a CPU: SciAD's dev.json, re-split, with small encoders.
# docs/parameters.md explains every setting.
profile: laptop
root: ../..
params: profiles/laptop/params.yaml

report:
  title: SciAD on a laptop
  data_set: SciAD
  data: SciAD's dev.json, re-split by sentence
  caveat: Not comparable with the paper, which has ten times the training data and another test set.

data:
  folder: data/sciad
  train: dev.json
  dictionary: diction.json
  deduplicated: dev-deduplicated.json

split: {seed: 13, test_share: 0.2, validation_share: 0.1, keep_together: sentence}

padding:
  folder: data/nasa
  glossaries: [earthdata.json, egs.json, hsf.json, larc.json, maf-sma.json]
  nums: [3, 4, 5, 6, 7, 8, 9, 10]
  seed: 13

seeds: [13]

training:
  epochs: 4
  batch_pairs: 64
  batching: grouped
  max_tokens: 400
  dropout: 0.0
  freeze_word_embeddings: false
  validate_every: 160 # twice an epoch
  threads: 1 # Scores then depend on neither the cores nor --jobs. Use --jobs for more cores.

# A run names one of these as its `encoder`.
encoders:
  minilm:
    encoder:
      model: sentence-transformers/all-MiniLM-L6-v2
      revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
  mpnet:
    encoder:
      model: sentence-transformers/all-mpnet-base-v2
      revision: e8c3b32edf5434bc2275fc9bab85f82640a19130
  tiny:
    encoder:
      model: google/bert_uncased_L-2_H-128_A-2
      revision: 30b0a37ccaaa32f332884b96992754e246e48c5f

runs:
  most_frequent: {method: most_frequent}
  word_overlap: {method: word_overlap}
  bm25: {method: bm25}
  tfidf_svm: {method: tfidf_svm}
  naive_bayes: {method: naive_bayes}
  substitution: {method: substitution}
  embedding_similarity-minilm: {method: embedding_similarity, encoder: minilm}
  embedding_similarity-mpnet: {method: embedding_similarity, encoder: mpnet}
  generative-flan_t5_small:
    method: generative
    model: {model: google/flan-t5-small, revision: 0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab}
    training: {context_words: 16}

  # Each method's best try in `adbench search`.
  binary_classification-tiny:
    method: binary_classification
    encoder: tiny
    seeds: [13, 14, 15]
    training: {learning_rate: 4.0e-4, context_words: 32}
  interpretation_combination-tiny:
    method: interpretation_combination
    encoder: tiny
    seeds: [13, 14, 15]
    training: {learning_rate: 1.0e-3, context_words: 16}
  sentence_combination-tiny:
    method: sentence_combination
    encoder: tiny
    seeds: [13, 14, 15]
    training: {learning_rate: 1.0e-3, context_words: 4}

  # MiniLM takes over each method's best try, at a fifth of its learning rate.
  binary_classification-minilm:
    method: binary_classification
    encoder: minilm
    training: {learning_rate: 8.0e-5, context_words: 32}
  interpretation_combination-minilm:
    method: interpretation_combination
    encoder: minilm
    training: {learning_rate: 2.0e-4, context_words: 16}
  sentence_combination-minilm:
    method: sentence_combination
    encoder: minilm
    training: {learning_rate: 2.0e-4, context_words: 4}
  multi_class-minilm:
    method: multi_class
    encoder: minilm
    training: {learning_rate: 8.0e-5, context_words: 8}
  span_prediction-minilm:
    method: span_prediction
    encoder: minilm
    training: {learning_rate: 8.0e-5, context_words: 16, batch_pairs: 16, validate_every: 640}
  exemplar_ranker-minilm:
    method: exemplar_ranker
    encoder: minilm
    training: {learning_rate: 2.0e-4, context_words: 32}
    neighbours: 50
    balance: 0.25

  # The paper's equations 2, 3, 5 and 6: a softmax head, scored by its probability or by the cosine.
  interpretation_combination-tiny-softmax:
    {variant_of: interpretation_combination-tiny, head: softmax}
  sentence_combination-tiny-softmax: {variant_of: sentence_combination-tiny, head: softmax}
  interpretation_combination-tiny-softmax_cosine:
    {variant_of: interpretation_combination-tiny, head: softmax, scored_by: cosine}
  sentence_combination-tiny-softmax_cosine:
    {variant_of: sentence_combination-tiny, head: softmax, scored_by: cosine}

  # Our own method without fine-tuning, and its ablation.
  exemplar_ranker-frozen:
    method: exemplar_ranker
    encoder: minilm
    training: {epochs: 0, context_words: 32}
    neighbours: 50
    balance: 0.5
    fit_on: train
  exemplar_ranker-frozen-no_balance: {variant_of: exemplar_ranker-frozen, balance: 0}
  exemplar_ranker-frozen-no_topics: {variant_of: exemplar_ranker-frozen, neighbours: 0}
  exemplar_ranker-frozen-no_folds: {variant_of: exemplar_ranker-frozen, fit_on: validation}
  exemplar_ranker-frozen-no_exemplars:
    {variant_of: exemplar_ranker-frozen, exemplars: false, neighbours: 0, fit_on: validation}
  exemplar_ranker-frozen_mpnet:
    method: exemplar_ranker
    encoder: mpnet
    training: {epochs: 0, context_words: 32}
    neighbours: 50
    balance: 0.5
    fit_on: train
  language_ranker: {method: language_ranker, training: {precision: fastest}, padded: false}

  # The learning curve. Every run is validated twice an epoch.
  most_frequent-half: {method: most_frequent, train_share: 0.5}
  binary_classification-tiny-half:
    method: binary_classification
    encoder: tiny
    seeds: [13, 14, 15]
    train_share: 0.5
    training: {learning_rate: 4.0e-4, context_words: 32, validate_every: 80}
  interpretation_combination-tiny-half:
    method: interpretation_combination
    encoder: tiny
    seeds: [13, 14, 15]
    train_share: 0.5
    training: {learning_rate: 1.0e-3, context_words: 16, validate_every: 80}
  sentence_combination-tiny-half:
    method: sentence_combination
    encoder: tiny
    seeds: [13, 14, 15]
    train_share: 0.5
    training: {learning_rate: 1.0e-3, context_words: 4, validate_every: 80}
  most_frequent-quarter: {method: most_frequent, train_share: 0.25}
  binary_classification-tiny-quarter:
    method: binary_classification
    encoder: tiny
    seeds: [13, 14, 15]
    train_share: 0.25
    training: {learning_rate: 4.0e-4, context_words: 32, validate_every: 40}
  interpretation_combination-tiny-quarter:
    method: interpretation_combination
    encoder: tiny
    seeds: [13, 14, 15]
    train_share: 0.25
    training: {learning_rate: 1.0e-3, context_words: 16, validate_every: 40}
  sentence_combination-tiny-quarter:
    method: sentence_combination
    encoder: tiny
    seeds: [13, 14, 15]
    train_share: 0.25
    training: {learning_rate: 1.0e-3, context_words: 4, validate_every: 40}
  most_frequent-eighth: {method: most_frequent, train_share: 0.125}
  binary_classification-tiny-eighth:
    method: binary_classification
    encoder: tiny
    seeds: [13, 14, 15]
    train_share: 0.125
    training: {learning_rate: 4.0e-4, context_words: 32, validate_every: 20}
  interpretation_combination-tiny-eighth:
    method: interpretation_combination
    encoder: tiny
    seeds: [13, 14, 15]
    train_share: 0.125
    training: {learning_rate: 1.0e-3, context_words: 16, validate_every: 20}
  sentence_combination-tiny-eighth:
    method: sentence_combination
    encoder: tiny
    seeds: [13, 14, 15]
    train_share: 0.125
    training: {learning_rate: 1.0e-3, context_words: 4, validate_every: 20}

predictions: {}

fusion:
  sentence_weights: [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0]
  runs:
    # scripts/choose_own_method.py chose the first pair on validation.
    exemplar_ranker_with_tower: [exemplar_ranker-frozen_mpnet, interpretation_combination-minilm]
    exemplar_with_language: [exemplar_ranker-frozen_mpnet, language_ranker]

scalability:
  encoders: [tiny]

# The spread is the widest between three seeds of the paper's methods with BERT-tiny.
evaluation: {resamples: 10000, seed: 13, seed_spread: 0.9}
