# Models of the abstracts profile, scored on the paper's own test set. Nothing is trained here.
# docs/parameters.md explains every setting.
profile: sciad-transfer
root: ../..
params: profiles/sciad-transfer/params.yaml
compact_scores: true

report:
  title: From the abstracts to SciAD
  data_set: SciAD's dev.json
  data: all of SciAD's dev.json, the paper's test set
  caveat: >-
    These models were trained on the abstracts, and never on SciAD. most_frequent takes the first of
    equal senses, which in SciAD's dictionary is often the right one.

data: {folder: data/sciad, test: dev.json, dictionary: diction.json}

split: {seed: 13}

padding: {folder: data/nasa, glossaries: [], nums: [], seed: 13}

seeds: [13]

training: {}

runs:
  most_frequent: {trained_in: abstracts}
  bm25: {trained_in: abstracts}
  binary_classification-tiny: {trained_in: abstracts}
  interpretation_combination-tiny: {trained_in: abstracts}
  sentence_combination-tiny: {trained_in: abstracts}
  binary_classification-minilm: {trained_in: abstracts}
  interpretation_combination-minilm: {trained_in: abstracts}

predictions: {}

fusion:
  sentence_weights: [0.5] # The weights are those that the abstracts profile chose.

scalability: {encoders: []}

evaluation: {resamples: 10000, seed: 13, seed_spread: 1.0} # That of the abstracts profile.
