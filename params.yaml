# The demo profile: the whole pipeline in minutes, with no data to download.
# docs/parameters.md explains every setting.
profile: demo
root: .
params: params.yaml

report:
  title: Demo
  data: a small model-written, model-labelled corpus
  caveat: These scores mean nothing. The demo only shows that the pipeline works.

data:
  folder: data/demo
  train: sentences.tsv
  dictionary: dictionary.json

split: {seed: 13, test_share: 0.25, validation_share: 0.15, keep_together: sentence}

padding:
  folder: data/demo
  glossaries: [glossary.tsv]
  nums: [3, 6, 10]
  seed: 13

seeds: [13]

training:
  epochs: 6
  batch_pairs: 32
  batching: grouped
  learning_rate: 1.0e-3
  context_words: 8
  dropout: 0.0
  validate_every: 30
  threads: 1 # Scores then depend on neither the cores nor --jobs. Use --jobs for more cores.

# A run names one of these as its `encoder`.
encoders:
  tiny:
    encoder:
      model: google/bert_uncased_L-2_H-128_A-2
      revision: 30b0a37ccaaa32f332884b96992754e246e48c5f

runs:
  most_frequent: {method: most_frequent}
  binary_classification-tiny: {method: binary_classification, encoder: tiny}
  interpretation_combination-tiny: {method: interpretation_combination, encoder: tiny}
  sentence_combination-tiny: {method: sentence_combination, encoder: tiny}
  exemplar_ranker-tiny: {method: exemplar_ranker, encoder: tiny}

predictions: {}

fusion:
  sentence_weights: [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0]

scalability:
  encoders: [tiny]

evaluation: {resamples: 10000, seed: 13, tolerance: 5.0} # One test example is 1.7 points.
