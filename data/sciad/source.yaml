credit: >-
  SciAD, by Veyseh, Dernoncourt, Tran and Nguyen (COLING 2020); deduplicated rows by Egan and
  Bohannon (SDU@AAAI-21)
licence: CC BY-NC-SA 4.0
downloads:
  # This checksum is quoted from the AcronymKit project's records; we have not had the file.
  train.json:
    path: amirveyseh/AAAI-21-SDU-shared-task-2-AD/b9197428521f8fcf8c8d452eee2c6379050ceaea/dataset/train.json
    sha256: bcc5c855c9c408ff76998db1d5c785c2ecbb694b7311ccb8bc6f2cfe7051266a
  dev.json:
    path: amirveyseh/AAAI-21-SDU-shared-task-2-AD/b9197428521f8fcf8c8d452eee2c6379050ceaea/dataset/dev.json
    sha256: 3980517288fd7f79d489edbc2cefd66a63bd97f91390fb419d6fad3752f414c7
  diction.json:
    path: amirveyseh/AAAI-21-SDU-shared-task-2-AD/b9197428521f8fcf8c8d452eee2c6379050ceaea/dataset/diction.json
    sha256: 58e3450b5d77b4d791045c74cb0f487fdfbdd5c58d8d4c270d0fda4e2d2b12f5
  dev-deduplicated.json:
    path: PrimerAI/sdu-data/3b8ffdf020e25a72b511528a56ca18eb9a399801/SciAD-dedupe/sciad-dev-dedupe.json
    sha256: 70a22ec6311f2b27632a3798bb73dd4f40e6623841c3c9a6872b1b8eb8e94d91
