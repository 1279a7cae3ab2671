# One of the paper's encoders, with its settings but half its epochs, on the laptop profile's split.
# docs/parameters.md explains every setting.
profile: paper-small
root: ../..
params: profiles/paper-small/params.yaml

report:
  title: ContextAD with BERT-base
  data_set: SciAD, the paper's encoder
  data: SciAD's dev.json, re-split by sentence
  caveat: >-
    The paper's encoder, but with 2 of its 4 epochs, a tenth of its training data, another test set
    and one seed.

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
  epochs: 2 # The paper has 4, which cost twice as much.
  # As the paper gives them.
  batch_pairs: 16
  max_tokens: 400
  validate_every: 500
  # The paper gives none of these.
  learning_rate: 2.0e-5
  weight_decay: 0.01
  warmup_share: 0.1
  max_gradient_norm: 1.0
  # We assume that the paper shuffles its pairs. Grouped, a sentence is encoded once for all of its candidates.
  batching: grouped
  precision: fastest # A CPU with bf16 instructions trains three times as fast with them.
  threads: 1 # Scores then depend on neither the cores nor --jobs. The two long runs take 2.

# A run names one of these as its `encoder`.
encoders:
  bert:
    encoder:
      model: google-bert/bert-base-uncased
      revision: 86b5e0934494bd15c9632b12f734a8a67f723594

runs:
  most_frequent: {method: most_frequent}
  word_overlap: {method: word_overlap}
  bm25: {method: bm25}
  tfidf_svm: {method: tfidf_svm}
  naive_bayes: {method: naive_bayes}
  sentence_combination-bert: {method: sentence_combination, encoder: bert, training: {threads: 2}}
  interpretation_combination-bert: {method: interpretation_combination, encoder: bert}
  binary_classification-bert: {method: binary_classification, encoder: bert, training: {threads: 2}}
  # The paper read as one network. It takes its parent's model, and trains nothing.
  sentence_combination-bert-one_network:
    {variant_of: sentence_combination-bert, scored_pairs: interpretation}

predictions: {}

fusion:
  sentence_weights: [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0]

scalability:
  encoders: []

# The spread is the widest between three seeds of the paper's methods with BERT-tiny.
evaluation: {resamples: 10000, seed: 13, seed_spread: 0.9}
