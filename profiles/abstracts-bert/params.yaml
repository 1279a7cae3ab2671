# The paper's two towers with its encoder and settings, on the abstracts. It needs a GPU.
# docs/parameters.md explains every setting.
profile: abstracts-bert
root: ../..
params: profiles/abstracts-bert/params.yaml
needs_gpu: true
compact_scores: true

report:
  title: ContextAD at the paper's scale, with BERT-base
  data_set: Abstracts, the paper's encoder
  data: machine-learning abstracts that a program labelled, split by abstract
  recreates_paper: true
  caveat: The encoder and settings are the paper's, but the data is not SciAD.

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

training: {} # The defaults are the paper's.

encoders:
  bert:
    encoder:
      model: google-bert/bert-base-uncased
      revision: 86b5e0934494bd15c9632b12f734a8a67f723594

runs:
  most_frequent: {method: most_frequent}
  bm25: {method: bm25}
  interpretation_combination-bert: {method: interpretation_combination, encoder: bert}
  sentence_combination-bert: {method: sentence_combination, encoder: bert}

predictions: {}

fusion:
  sentence_weights: [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0]

scalability:
  encoders: []

# The spread is that of the abstracts profile.
evaluation: {resamples: 10000, seed: 13, seed_spread: 1.0}
