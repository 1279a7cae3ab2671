credit: Acronym glossaries by NASA
licence: MIT
downloads:
  larc.json:
    path: nasa/NASA-Acronyms/8a1235f6d96bd60e1156c75ba8076da0d8118c87/lists/acronyms_larc.json
    sha256: 0345589aa981d3c29ab405a9132dec6ad8b438ff761177222f26aa8a9ce2419c
  hsf.json:
    path: nasa/NASA-Acronyms/8a1235f6d96bd60e1156c75ba8076da0d8118c87/lists/acronyms_hsf.json
    sha256: 2ff13d15c23680e96a48fc19fc370bd7647bbdb04cad0567f0dbcf18309f57e0
  egs.json:
    path: nasa/NASA-Acronyms/8a1235f6d96bd60e1156c75ba8076da0d8118c87/lists/acronyms_egs.json
    sha256: 11f3c5795fea71a1a57a9f2fba63ffb74f72313747576b76771a3d9380fc6c97
  maf-sma.json:
    path: nasa/NASA-Acronyms/8a1235f6d96bd60e1156c75ba8076da0d8118c87/lists/acronyms_maf-sma.json
    sha256: a8a885b291fcbee380e1aa000c5ba0f1f29dd5b5eb02d58165a868f4cffcb1fb
  earthdata.json:
    path: nasa/NASA-Acronyms/8a1235f6d96bd60e1156c75ba8076da0d8118c87/lists/acronyms_earthdata.json
    sha256: 36f794e52cabf5a756c69c735d1adbbfdec8d2c5551b012bd8f95b373bf49bcc
