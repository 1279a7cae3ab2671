credit: The Ab3P gold set, by Sohn, Comeau, Kim and Wilbur (2008), in NCBI's BioC edition
licence: public domain
downloads:
  gold.xml:
    path: JoaoLMPereira/acx-acronym-expander/4438525cb69df9f923b1331757a0d38a0dea2396/data/Ab3P-BioC/Ab3P_bioc_gold.xml
    sha256: 1ebbd44bd1c00c685857bff79a0b2c1d6b43d33a9b87dfc3f35eeb6339e69219
