# GLADIS's UAD set. It is for testing only, so these methods need no training.
# docs/parameters.md explains every setting.
profile: gladis-uad
root: ../..
params: profiles/gladis-uad/params.yaml

report:
  title: GLADIS, UAD
  data_set: GLADIS UAD
  data: GLADIS's test set
  caveat: >-
    Nothing is trained on it, and the dictionary's counts are not used. A prototype of
    language_ranker had its features compared on 300 of these test rows.

data:
  folder: data/gladis
  test: uad_test.json
  dictionary: uad_dict.json

split: {seed: 13}

padding: {folder: data/nasa, glossaries: [], nums: [], seed: 13}

seeds: [13]

training: {threads: 1}

runs:
  word_overlap: {method: word_overlap}
  bm25: {method: bm25}
  embedding_similarity-minilm:
    method: embedding_similarity
    encoder:
      model: sentence-transformers/all-MiniLM-L6-v2
      revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
  language_ranker: {method: language_ranker, training: {precision: fastest}}

predictions: {}

fusion: {sentence_weights: [0.5]}

scalability: {encoders: []}

evaluation: {resamples: 10000, seed: 13}
