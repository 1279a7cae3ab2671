# Every quoted number. None of them was measured by this code.
contextad:
  source: >-
    Ou, Yao, Luo, Li and Chen, "ContextAD: Context-Aware Acronym Disambiguation with Siamese BERT
    Network", International Journal of Intelligent Systems, 2023 (CC BY)
  # Table 3: precision, recall and F1 on SciAD's dev.json.
  table3:
    bert:
      binary_classification: [91.76, 81.60, 86.38]
      interpretation_combination: [89.91, 71.64, 79.74]
      sentence_combination: [93.16, 82.43, 87.47]
      contextad: [93.37, 82.66, 87.69]
    roberta:
      binary_classification: [90.08, 76.87, 82.95]
      interpretation_combination: [88.06, 54.19, 67.09]
      sentence_combination: [91.80, 78.63, 84.70]
      contextad: [91.99, 78.00, 84.42]
    scibert:
      binary_classification: [92.63, 85.69, 89.02]
      interpretation_combination: [92.66, 81.28, 86.60]
      sentence_combination: [94.92, 88.87, 91.80]
      contextad: [94.96, 89.15, 91.97]
  # Its top rows, which appear to be from the hidden test split.
  table3_other_split:
    most frequent: [89.00, 46.36, 60.97]
    UC3M: [92.15, 77.97, 84.37]
    Acronym Expander: [93.57, 83.77, 88.40]
    human performance: [97.82, 94.45, 96.10]
  # Table 5: mean, range and variance of F1 over Num, with the best encoder.
  table5:
    interpretation_combination: [86.85, 1.54, 0.21]
    sentence_combination: [91.00, 1.79, 0.41]
    contextad: [91.41, 1.35, 0.17]
  training_examples: 45031 # 90% of the 50,034 in section 5.1.1
  training_pairs: 203438
  best_encoder: scibert
  best_alpha: 0.9
  largest_f1_range: 2
  # Sections 6.2 and 6.3, by Num, with 0 for the original dictionary.
  test_growth: {3: 7.70, 6: 50.23, 10: 120.39}
  steps_per_epoch: {0: 12715, 3: 13759}
  minutes_per_epoch: {0: 43, 3: 57, 4: 87, 10: 302}
  training: {epochs: 4, batch_pairs: 16, max_tokens: 400, validate_every: 500}
  # Sections 5.1.3 and 6.1.
  statistics:
    acronyms in the dictionary: 732
    senses per acronym, rounded: 3
    fewest senses of an acronym: 2
    most senses of an acronym: 20
    acronyms with fewer than 5 senses: 660
    acronyms with between 5 and 10 senses: 55
    acronyms with between 10 and 15 senses: 13
    acronyms with more than 20 senses: 4
    examples in dev.json: 6189
    pairs in dev.json: 28286
    examples of CA in dev.json: 44
    examples of CS in dev.json: 40
    examples of CC in dev.json: 35
    examples of SC in dev.json: 18
    examples in train.json: 50034
    pairs in train.json: 226217 # 203,438 + 22,779: only the sum is free of the paper's seed

# How each SciAD file's SHA-256 begins. A number is quoted only beside the file that it is about.
sciad_files: {train.json: bcc5c855c9c408ff, dev.json: 3980517288fd7f79, diction.json: 58e3450b5d77b4d7}

# The dictionary that the systems below had with each test file.
dictionaries:
  3980517288fd7f79: 58e3450b5d77b4d7
  653d29f352908324: d41ca330405220fa
  a8564a163060a3ab: 20e1f5fb1dd1c3d7
  ba739010b286e108: 66e7f4b769a59676
  583cefc5d14f8c8a: 08782cd64bbc713c
  f3f7dfb23905df6b: 33e5cfd53140805d
  e39e1f05d52e1a88: e5cf40b30551bc21

# F1 of other systems, by the start of their test file's SHA-256.
systems:
  - {test: 3980517288fd7f79, name: most frequent, f1: 59.73, is_baseline: true, source: SciAD's official baseline}
  - test: 3980517288fd7f79
    name: hdBERT
    f1: 93.73
    source: Zhong et al., SDU@AAAI-21, abstract; it does not name the split
  - {test: 653d29f352908324, name: word overlap, f1: 45.88, is_baseline: true, source: &code SDU-22's official code}
  - {test: a8564a163060a3ab, name: word overlap, f1: 43.61, is_baseline: true, source: *code}
  - {test: ba739010b286e108, name: word overlap, f1: 48.97, is_baseline: true, source: *code}
  - {test: 583cefc5d14f8c8a, name: word overlap, f1: 45.27, is_baseline: true, source: *code}
  - {test: ba739010b286e108, name: mDeBERTa-v3-base, f1: 65.64, source: &weng "Weng et al., SDU@AAAI-22"}
  - {test: 583cefc5d14f8c8a, name: mDeBERTa-v3-base, f1: 68.16, source: *weng}
  - {test: ba739010b286e108, name: "mDeBERTa-v3-base, on all four sets", f1: 76.25, source: *weng}
  - {test: 583cefc5d14f8c8a, name: "mDeBERTa-v3-base, on all four sets", f1: 83.94, source: *weng}
  - {test: ba739010b286e108, name: ADBCMM, f1: 80.52, source: *weng}
  - {test: 583cefc5d14f8c8a, name: ADBCMM, f1: 85.98, source: *weng}
  # GLADIS gives the mean of the classes' F1.
  - test: f3f7dfb23905df6b
    name: AcroBERT
    class_f1: 88.8
    accuracy: 93.7
    source: &gladis the README of GLADIS, by Chen, Varoquaux and Suchanek
  - {test: e39e1f05d52e1a88, name: AcroBERT, class_f1: 67.5, accuracy: 65.3, source: *gladis}
