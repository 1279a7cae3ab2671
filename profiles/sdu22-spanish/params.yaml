# SDU-22's Spanish set. Its test acronyms never occur in training.
# docs/parameters.md explains every setting.
profile: sdu22-spanish
root: ../..
params: profiles/sdu22-spanish/params.yaml

report:
  title: SDU-22, Spanish
  data_set: SDU-22 Spanish
  data: SDU-22's official split, with dev.json as the test set
  caveat: Its score mostly rewards recovering a spelling.

data:
  folder: data/sdu22
  train: spanish/train.json
  test: spanish/dev.json
  dictionary: spanish/diction.json

split: {seed: 13, validation_share: 0.1, keep_together: acronym}

padding: {folder: data/nasa, glossaries: [], nums: [], seed: 13}

seeds: [13]

training:
  epochs: 0.5
  batch_pairs: 64
  learning_rate: 1.0e-4
  context_words: 16
  dropout: 0.0
  freeze_word_embeddings: true
  threads: 1 # Scores then depend on neither the cores nor --jobs. Use --jobs for more cores.

# A run names one of these as its `encoder`.
encoders:
  multilingual:
    encoder:
      model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
      revision: e8f8c211226b894fcb81acc59f3b34ba3efd5f42

runs:
  word_overlap: {method: word_overlap}
  bm25: {method: bm25}
  substitution: {method: substitution}
  language_ranker: {method: language_ranker, training: {precision: fastest}}
  embedding_similarity-multilingual: {method: embedding_similarity, encoder: multilingual}
  # Untrained, the paper's tower is only another way to compute that similarity.
  interpretation_combination-untrained:
    encoder: multilingual
    variant_of: embedding_similarity-multilingual
    method: interpretation_combination
    training: {epochs: 0, context_words: null}
  exemplar_ranker-multilingual: {method: exemplar_ranker, encoder: multilingual, exemplars: false}
  cloze_encoder-all_four: {trained_in: sdu22-french}

predictions: {}

fusion:
  sentence_weights: [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0]
  runs:
    substitution_with_encoder: [substitution, exemplar_ranker-multilingual]
    cloze_with_substitution: [substitution, cloze_encoder-all_four]
    cloze_substitution_language: [cloze_with_substitution, language_ranker]

scalability:
  encoders: []

evaluation: {resamples: 10000, seed: 13}
