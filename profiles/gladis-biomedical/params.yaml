# GLADIS's biomedical set. It is for testing only, so these methods need no training.
# docs/parameters.md explains every setting.
profile: gladis-biomedical
root: ../..
params: profiles/gladis-biomedical/params.yaml
compact_scores: true

report:
  title: GLADIS, biomedical
  data_set: GLADIS biomedical
  data: GLADIS's test set
  caveat: Nothing is trained on it, and the dictionary's counts are not used.

data:
  folder: data/gladis
  test: bio_umls_test.json
  dictionary: bio_umls_dict.json
  unlisted_labels: wrong # Adding these 88 to the dictionary would change the task.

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

predictions: {}

fusion: {sentence_weights: [0.5]}

scalability: {encoders: []}

evaluation: {resamples: 10000, seed: 13}
