# The paper's protocol: SciAD in full, three encoders, shuffled pairs. It needs a GPU.
# docs/parameters.md explains every setting.
profile: paper
root: ../..
params: profiles/paper/params.yaml
needs_gpu: true

report:
  title: ContextAD, reproduced
  data_set: SciAD in full
  data: SciAD, with dev.json as the test set
  paper_setting: true

data:
  folder: data/sciad
  train: train.json
  test: dev.json
  dictionary: diction.json
  deduplicated: dev-deduplicated.json

split: {seed: 13, validation_share: 0.1, keep_together: row}

padding:
  folder: data/nasa
  glossaries: [earthdata.json, egs.json, hsf.json, larc.json, maf-sma.json]
  nums: [3, 4, 5, 6, 7, 8, 9, 10]
  seed: 13

seeds: [13]

training:
  # As the paper gives them.
  epochs: 4
  batch_pairs: 16
  max_tokens: 400
  validate_every: 500
  # The paper gives none of these.
  batching: shuffled
  learning_rate: 2.0e-5
  weight_decay: 0.01
  warmup_share: 0.1
  max_gradient_norm: 1.0

# A run names one of these as its `encoder`.
encoders:
  bert:
    encoder:
      model: google-bert/bert-base-uncased
      revision: 86b5e0934494bd15c9632b12f734a8a67f723594
  roberta:
    encoder:
      model: FacebookAI/roberta-base
      revision: e2da8e2f811d1448a5b465c236feacd80ffbac7b
  scibert:
    encoder:
      model: allenai/scibert_scivocab_uncased
      # Quoted from other public projects' pins: we have not had this model.
      revision: 24f92d32b1bfb0bcaf9ab193ff3ad01e87732fc1

runs:
  most_frequent: {method: most_frequent}
  word_overlap: {method: word_overlap}
  bm25: {method: bm25}
  tfidf_svm: {method: tfidf_svm}
  naive_bayes: {method: naive_bayes}
  binary_classification-bert: {method: binary_classification, encoder: bert}
  interpretation_combination-bert: {method: interpretation_combination, encoder: bert}
  sentence_combination-bert: {method: sentence_combination, encoder: bert}
  binary_classification-roberta: {method: binary_classification, encoder: roberta}
  interpretation_combination-roberta: {method: interpretation_combination, encoder: roberta}
  sentence_combination-roberta: {method: sentence_combination, encoder: roberta}
  binary_classification-scibert: {method: binary_classification, encoder: scibert}
  interpretation_combination-scibert: {method: interpretation_combination, encoder: scibert}
  sentence_combination-scibert: {method: sentence_combination, encoder: scibert}
  multi_class-scibert: {method: multi_class, encoder: scibert}
  span_prediction-scibert: {method: span_prediction, encoder: scibert}
  generative-flan_t5_small:
    method: generative
    model: {model: google/flan-t5-small, revision: 0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab}
  exemplar_ranker-scibert:
    method: exemplar_ranker
    encoder: scibert
    training: {epochs: 1, batch_pairs: 64}

predictions: {}

fusion:
  sentence_weights: [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0]

scalability:
  encoders: [scibert]

# The spread is the widest between three seeds of the paper's methods with BERT-tiny.
evaluation: {resamples: 10000, seed: 13, seed_spread: 0.9}
