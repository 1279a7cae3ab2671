# The paper's experiment with as many examples as it had, from abstracts that a program labelled.
# docs/parameters.md explains every setting.
profile: abstracts
root: ../..
params: profiles/abstracts/params.yaml
compact_scores: true

report:
  title: ContextAD at the paper's scale
  data_set: Abstracts
  data: machine-learning abstracts that a program labelled, split by abstract
  recreates_paper: true
  caveat: Not SciAD, and the encoders are smaller than the paper's.

data:
  folder: data/abstracts
  train: examples.jsonl
  dictionary: dictionary.json

split: {seed: 13, test_share: 0.10919, validation_share: 0.1, keep_together: document}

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
  validate_every: 1400 # twice an epoch
  precision: fastest
  threads: 1 # Scores then depend on neither the cores nor --jobs. Use --jobs for more cores.

# A run names one of these as its `encoder`.
encoders:
  minilm:
    encoder:
      model: sentence-transformers/all-MiniLM-L6-v2
      revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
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

  # Each method's best on validation of the learning rates 2.5e-4, 5e-4 and 1e-3.
  binary_classification-tiny:
    method: binary_classification
    encoder: tiny
    seeds: [13, 14, 15]
    training: {learning_rate: 5.0e-4}
  interpretation_combination-tiny:
    method: interpretation_combination
    encoder: tiny
    seeds: [13, 14, 15]
    training: {learning_rate: 5.0e-4}
  sentence_combination-tiny:
    method: sentence_combination
    encoder: tiny
    seeds: [13, 14, 15]
    training: {learning_rate: 5.0e-4}

  # The learning curve. Every run is validated twice an epoch, and the long one as often as the whole.
  most_frequent-tenth: {method: most_frequent, train_share: 0.1}
  interpretation_combination-tiny-tenth:
    method: interpretation_combination
    encoder: tiny
    train_share: 0.1
    training: {learning_rate: 5.0e-4, validate_every: 140}
  sentence_combination-tiny-tenth:
    method: sentence_combination
    encoder: tiny
    train_share: 0.1
    training: {learning_rate: 5.0e-4, validate_every: 140}
  most_frequent-third: {method: most_frequent, train_share: 0.3333}
  interpretation_combination-tiny-third:
    method: interpretation_combination
    encoder: tiny
    train_share: 0.3333
    training: {learning_rate: 5.0e-4, validate_every: 470}
  sentence_combination-tiny-third:
    method: sentence_combination
    encoder: tiny
    train_share: 0.3333
    training: {learning_rate: 5.0e-4, validate_every: 470}
  # As many steps as with all examples, which tells more data from more steps.
  interpretation_combination-tiny-tenth_long:
    method: interpretation_combination
    encoder: tiny
    train_share: 0.1
    training: {learning_rate: 5.0e-4, epochs: 40}
  sentence_combination-tiny-tenth_long:
    method: sentence_combination
    encoder: tiny
    train_share: 0.1
    training: {learning_rate: 5.0e-4, epochs: 40}

  # MiniLM takes a fifth of BERT-tiny's learning rate.
  interpretation_combination-minilm:
    method: interpretation_combination
    encoder: minilm
    training: {learning_rate: 1.0e-4}
  sentence_combination-minilm:
    method: sentence_combination
    encoder: minilm
    training: {learning_rate: 1.0e-4}
    # The model behind the published scores is lost, so it cannot score padded candidates.
    # Its next training replaces those scores, whether it does better or worse.
    padded: false
  binary_classification-minilm:
    method: binary_classification
    encoder: minilm
    training: {learning_rate: 1.0e-4}

  # Our own methods without fine-tuning, with the laptop profile's settings.
  exemplar_ranker-frozen:
    method: exemplar_ranker
    encoder: minilm
    training: {epochs: 0, context_words: 32}
    neighbours: 50
    balance: 0.5
    fit_on: train

predictions: {}

fusion:
  sentence_weights: [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0]

scalability:
  encoders: [tiny]

# The spread is the widest between three seeds of the paper's methods with BERT-tiny on all examples.
evaluation: {resamples: 10000, seed: 13, seed_spread: 1.0}
