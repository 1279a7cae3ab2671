credit: The SDU@AAAI-22 acronym disambiguation data, by the organisers of the shared task
licence: CC BY-NC-SA 4.0
downloads:
  scientific/train.json:
    path: amirveyseh/AAAI-22-SDU-shared-task-2-AD/9f90ba25aca9bcc8454e91638aab733d2d56f4ec/data/english/scientific/train.json
    sha256: 2fd069f27cdaa0822a9ded273160e6e66a59ccf0e8575d4a320c387f4f58343e
  scientific/dev.json:
    path: amirveyseh/AAAI-22-SDU-shared-task-2-AD/9f90ba25aca9bcc8454e91638aab733d2d56f4ec/data/english/scientific/dev.json
    sha256: 653d29f352908324fd457aa2c536f58ea334ebc21b0dd4ba6a3c6dc216b71e56
  scientific/diction.json:
    path: amirveyseh/AAAI-22-SDU-shared-task-2-AD/9f90ba25aca9bcc8454e91638aab733d2d56f4ec/data/english/scientific/diction.json
    sha256: d41ca330405220fa443c3f19b35393cf41ca90dad4e0b1383f83eef82a60c229
  legal/train.json:
    path: amirveyseh/AAAI-22-SDU-shared-task-2-AD/9f90ba25aca9bcc8454e91638aab733d2d56f4ec/data/english/legal/train.json
    sha256: 8125b147b8e4852670f263135286255b53926bde4aa904f360c93f11218d24ce
  legal/dev.json:
    path: amirveyseh/AAAI-22-SDU-shared-task-2-AD/9f90ba25aca9bcc8454e91638aab733d2d56f4ec/data/english/legal/dev.json
    sha256: a8564a163060a3ab40076efb7a80951eb0f6646e4be9b316e7111a1baa41a046
  legal/diction.json:
    path: amirveyseh/AAAI-22-SDU-shared-task-2-AD/9f90ba25aca9bcc8454e91638aab733d2d56f4ec/data/english/legal/diction.json
    sha256: 20e1f5fb1dd1c3d701d2bc88230fbd1d3a86c1ef3f50ffcbbc4bccc5467d16b3
  french/train.json:
    path: amirveyseh/AAAI-22-SDU-shared-task-2-AD/9f90ba25aca9bcc8454e91638aab733d2d56f4ec/data/french/train.json
    sha256: 739231d349a64d2828faf3d535370741ed164286b9d0a366daa18b37d79cff63
  french/dev.json:
    path: amirveyseh/AAAI-22-SDU-shared-task-2-AD/9f90ba25aca9bcc8454e91638aab733d2d56f4ec/data/french/dev.json
    sha256: ba739010b286e108930004271178a50ecd66d9889d4386c897f1a5f59ae40981
  french/diction.json:
    path: amirveyseh/AAAI-22-SDU-shared-task-2-AD/9f90ba25aca9bcc8454e91638aab733d2d56f4ec/data/french/diction.json
    sha256: 66e7f4b769a59676e180ecc5c26cdb8ab8d4b6d25b10d26a7615f4dab455493f
  spanish/train.json:
    path: amirveyseh/AAAI-22-SDU-shared-task-2-AD/9f90ba25aca9bcc8454e91638aab733d2d56f4ec/data/spanish/train.json
    sha256: 94bf96aafebee74255a10a0d3ab7c6c34392bde601ba0f0dde58554fb76d7cb4
  spanish/dev.json:
    path: amirveyseh/AAAI-22-SDU-shared-task-2-AD/9f90ba25aca9bcc8454e91638aab733d2d56f4ec/data/spanish/dev.json
    sha256: 583cefc5d14f8c8a3513f5ab6cdca89be0493df7d722d4046b493370a6689b1e
  spanish/diction.json:
    path: amirveyseh/AAAI-22-SDU-shared-task-2-AD/9f90ba25aca9bcc8454e91638aab733d2d56f4ec/data/spanish/diction.json
    sha256: 08782cd64bbc713c59b3e8ec5b6d4b31bb93ea26dc875ecfad5593a991bb7316
