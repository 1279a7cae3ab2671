# Real results on a CPU: SciAD's dev.json, re-split, with small encoders.
# docs/parameters.md explains every setting.
profile: laptop
root: ../..
params: profiles/laptop/params.yaml

report:
  title: SciAD on a laptop
  data: SciAD's dev.json, re-split by sentence
  caveat: >-
    These results are not comparable with the paper's. They come from a tenth of its training data,
    another test set, smaller encoders and one epoch.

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
  epochs: 1
  batch_pairs: 16
  batching: grouped
  max_tokens: 400
  dropout: 0.0
  freeze_word_embeddings: true
  validate_every: 500
  threads: 1 # Scores then depend on neither the cores nor --jobs. Use --jobs for more cores.

# Runs take these in with `<<:`.
encoders:
  minilm: &minilm
    encoder:
      model: sentence-transformers/all-MiniLM-L6-v2
      revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
    training: {learning_rate: 5.0e-5, context_words: 16}
  tiny: &tiny
    encoder:
      model: google/bert_uncased_L-2_H-128_A-2
      revision: 30b0a37ccaaa32f332884b96992754e246e48c5f
    training: {learning_rate: 3.0e-4, context_words: 40}

runs:
  most_frequent: {method: most_frequent}
  word_overlap: {method: word_overlap}
  bm25: {method: bm25}
  tfidf_svm: {method: tfidf_svm}
  naive_bayes: {method: naive_bayes}
  binary_classification-minilm: {<<: *minilm, method: binary_classification}
  interpretation_combination-minilm: {<<: *minilm, method: interpretation_combination}
  sentence_combination-minilm: {<<: *minilm, method: sentence_combination}
  binary_classification-tiny: {<<: *tiny, method: binary_classification}
  interpretation_combination-tiny: {<<: *tiny, method: interpretation_combination}
  sentence_combination-tiny: {<<: *tiny, method: sentence_combination}
  multi_class-minilm: {<<: *minilm, method: multi_class}
  span_prediction-minilm: {<<: *minilm, method: span_prediction}
  generative-flan_t5_small:
    method: generative
    model: {model: google/flan-t5-small, revision: 0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab}
    training: {context_words: 16}
  exemplar_ranker-minilm:
    <<: *minilm
    method: exemplar_ranker
    training: {learning_rate: 1.0e-4, context_words: 32, batch_pairs: 64}

predictions: {}

fusion:
  sentence_weights: [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0]

scalability:
  encoders: [tiny]

evaluation: {resamples: 10000, seed: 13}
