credit: GLADIS, by Chen, Varoquaux and Suchanek (EACL 2023), with sentences from UAD and MedMentions
licence: CC0
downloads:
  uad_dict.json:
    path: tigerchen52/GLADIS/92ad912258f70c6c402f7073f1a53b3af58d61f1/evaluation/dict/uad_dict.json
    sha256: 33e5cfd53140805d23c5b68a6a701fbe5002de45aee5710ef7ee3db453dd958d
  bio_umls_dict.json:
    path: tigerchen52/GLADIS/92ad912258f70c6c402f7073f1a53b3af58d61f1/evaluation/dict/bio_umls_dict.json
    sha256: e5cf40b30551bc21ab71c69f596e82e81dc887e9ad966ed0d063aff933b4ae17
  uad_test.json:
    path: tigerchen52/GLADIS/92ad912258f70c6c402f7073f1a53b3af58d61f1/evaluation/test_set/uad_test.json
    sha256: f3f7dfb23905df6b314b1cf4371bb3270cfddb9f74ebd36c37d89509d0175317
  bio_umls_test.json:
    path: tigerchen52/GLADIS/92ad912258f70c6c402f7073f1a53b3af58d61f1/evaluation/test_set/bio_umls_test.json
    sha256: e39e1f05d52e1a88c6af42c337356fe68814ea9421e9b02039f626ce0ba27aed
