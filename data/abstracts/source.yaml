credit: >-
  Abstracts from The ML Anthology (github.com/rbnyng/mlanthology), labelled by adbench's finder of
  definitions
licence: Apache 2.0
excerpts:
  dictionary.json: cf7e061c501280c0ce998f1404229f930fdb6b846d5fbbb697e77c86ebe5e082
  examples.jsonl: d436ce4da2ca58a762800832af82bb5d3d4aa923bacf2d30dff6312040a8c305
downloads:
  legacy/acml-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/acml-legacy.jsonl.gz
    sha256: 8a9525467a2aa1b9bb55c7c2b7857c157c38c6af7a1a7c69b63f6bc5160168b4
  legacy/aistats-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/aistats-legacy.jsonl.gz
    sha256: 437bb42a0b17632023cd296d9a66216121e718e14bd7511dde4bf12d7b33036b
  legacy/alt-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/alt-legacy.jsonl.gz
    sha256: f5f500b675b9dc90f9d850e6e0838f8e297cd8fcc451bec00692615e0cb9909a
  legacy/automl-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/automl-legacy.jsonl.gz
    sha256: 9f10b985d835e0d3268dd4cb4b79c4c9972de48c0a903d0668e0d6dd24a98e82
  legacy/chil-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/chil-legacy.jsonl.gz
    sha256: 1d12c30a95374f227c01e1fc9c794ce4d9963f5665f2fb90552cbfac306978f4
  legacy/clear-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/clear-legacy.jsonl.gz
    sha256: 35c5ff41e8c199881a62d78e0949973a653dc89cc42132780f33e91f3a1e7f89
  legacy/collas-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/collas-legacy.jsonl.gz
    sha256: ea18d547f745ae49402c1cbd7be2c381fbd8166e9c62b376a55c9e82e59b832e
  legacy/colt-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/colt-legacy.jsonl.gz
    sha256: 8b33ddb1f481f68112358b812da8eb216d4d8dbf0752348facecb0a5a562116f
  legacy/cpal-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/cpal-legacy.jsonl.gz
    sha256: 81e4efe84dc4a15670a111ebaa436c0cb8bf4e392e13fc3f6d18ca645f03e6b2
  legacy/cvpr-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/cvpr-legacy.jsonl.gz
    sha256: ae75cce1a552fe954764789201cd9ce5422de5c4fcf1ed458acad5d7e46bf4c0
  legacy/cvprw-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/cvprw-legacy.jsonl.gz
    sha256: cf976f45aec3993e8779a871fc65e695c1e6f09283e6650c754e3ed9651deec3
  legacy/distill-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/distill-legacy.jsonl.gz
    sha256: 6a527061b150e68913d8b8f6f49734d8a993ee697739c8bdc8a98973b9337a78
  legacy/eccv-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/eccv-legacy.jsonl.gz
    sha256: 942d9b5a92f462c040b561f3b55f94d9fef7048fa828ae4a59c742f399fe8010
  legacy/eccvw-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/eccvw-legacy.jsonl.gz
    sha256: f0982863d2bb4b66adbf01074f032c151aa50cb0e754a24d3d9a7a7de7563a35
  legacy/ecml-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/ecml-legacy.jsonl.gz
    sha256: f4857e98b244e9b9874e34173e522ccc1aecd10b5d9a02552d54fd6ee572346d
  legacy/ecmlpkdd-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/ecmlpkdd-legacy.jsonl.gz
    sha256: 1a9362d36fb31b2a95542e6d1bc8f2503aaf0bfc42d1d1de48f648b2af10c948
  legacy/ftml-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/ftml-legacy.jsonl.gz
    sha256: 8edc64fbc1007f60c5b7b5570e13702c7695ca3176bbb927ba5d455b2d40c6e7
  legacy/iccv-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/iccv-legacy.jsonl.gz
    sha256: 461087a96ef19d5503ed8d7078b8780662f0a71add3e5e87b725c1e38ef97930
  legacy/iccvw-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/iccvw-legacy.jsonl.gz
    sha256: 5e6118cb6f1f5d9222cfd1947cdd2a9920d17686dac6e50584d1056577c8196f
  legacy/iclr-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/iclr-legacy.jsonl.gz
    sha256: 8d715cfc754130e95502f2aaf17145e54dc38b84e4ee66198af1a49a51ab7381
  legacy/iclrw-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/iclrw-legacy.jsonl.gz
    sha256: b4499b00c5a1c5b36589376331e8fb0ed08ba2d7bd0663400702d8839b095dae
  legacy/icml-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/icml-legacy.jsonl.gz
    sha256: 20a15ccd69db9efe15490aad81baf6acf236d56eb6ed61718eeb8a15bce56c95
  legacy/icmlw-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/icmlw-legacy.jsonl.gz
    sha256: ff0b0f7cdb6d4a25508edb8c10b0470126d2abc645f857d819c6354a3724fe16
  legacy/isipta-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/isipta-legacy.jsonl.gz
    sha256: e6b988f36ce3900e6a95d1aba2a32d712f2fb2dd95f4fc75ac36d44b2867af5a
  legacy/jair-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/jair-legacy.jsonl.gz
    sha256: 0eed073d67cb40525c25f9d86a6059b3f81ae43631dd93f9e2486860953377fd
  legacy/l4dc-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/l4dc-legacy.jsonl.gz
    sha256: 258d0ff8b10252daf18f945297176df4a1707576d7ed3a0cff77d975c6c425c1
  legacy/log-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/log-legacy.jsonl.gz
    sha256: 11c6c99cebdb7f46b101ea205ecdc96205a7055b2217f82d91746e916b8ed2ce
  legacy/mlhc-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/mlhc-legacy.jsonl.gz
    sha256: f7ce9cfb83ef2df0e06a18b295a8687d86d59c0e65df55f07bef8e62029dcc1c
  legacy/mlj-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/mlj-legacy.jsonl.gz
    sha256: 9aae56382feadf04f667442b9409811adf3d1d3ad0c18aeb03d09de3f1fcfa10
  legacy/neco-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/neco-legacy.jsonl.gz
    sha256: 1f527f79ee967b7cd235670011bcbbcc993ae08ad26014c88bf288348187a557
  legacy/pgm-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/pgm-legacy.jsonl.gz
    sha256: 308a81fa6fb6727bd6e356563570b26a5e11d8b6981f4ecb2277077e98245d9b
  legacy/uai-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/uai-legacy.jsonl.gz
    sha256: 268d68a41001eb91cf7a030a118d352e460ba11f4ddb0e595ea78bf195b71ffb
  legacy/wacv-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/wacv-legacy.jsonl.gz
    sha256: 6d3206b7f0e3adff6f4f81f945efe7037dff6d7f0a3c41c6f6541a7031d86d9d
  legacy/wacvw-legacy.jsonl.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/legacy/wacvw-legacy.jsonl.gz
    sha256: 63b794862724f83a91ed66b470c1e02404203465f3718dfef5f285527daf9744
  papers/aistats-2019.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/aistats-2019.json.gz
    sha256: 3412684553669ac6b77743642dcec0b3e6f8b10132f533d6ded1b6c5d3cba7d0
  papers/aistats-2020.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/aistats-2020.json.gz
    sha256: 0cc36558c8c33cdce096a479329acac5cf367489b27178d0c1d11cb7abf2916e
  papers/aistats-2021.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/aistats-2021.json.gz
    sha256: 01ef62ecaf9143899655bce01d0608dc114bb79336cabed08a73cf8ae93c1640
  papers/aistats-2022.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/aistats-2022.json.gz
    sha256: 50d2df57934beb29538423debe7805a569bf380ad418703d868fbf594ee94bf6
  papers/aistats-2023.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/aistats-2023.json.gz
    sha256: 05615a1f59f784251772e792f601cb35625f747b8d5dee017ee91d14c3a1a03b
  papers/aistats-2024.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/aistats-2024.json.gz
    sha256: 72622dcd36f3244b6454844a9082c20b5e04664061f480b79c0547c70b2a3041
  papers/aistats-2025.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/aistats-2025.json.gz
    sha256: a8cf189c717c966a70d8697c61a427bea920ac854f5c83ec0b0e072326b73636
  papers/alt-2017.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/alt-2017.json.gz
    sha256: de92fb476e41a053566eb99b9d59c6e70a5a3130818f6356bb8e59ca922a743c
  papers/alt-2018.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/alt-2018.json.gz
    sha256: edc1e13dedfdfe45bcaa4c05a5b98b555942f4d76dc0e1854f75ce508f7c7454
  papers/alt-2019.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/alt-2019.json.gz
    sha256: 0f5b3321be46ed8b6e5051117b06a8e23cb1d8e4588829c24defcf9b562c36c3
  papers/alt-2020.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/alt-2020.json.gz
    sha256: 4b5ba99ffb8841ccc82254bb6b684860f141dc3c4fa55edf613e19c2d8083914
  papers/alt-2021.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/alt-2021.json.gz
    sha256: 4918af1e23273cfc3a7b6a80bf785881ce89f4f5d695d7959dfba94978857a62
  papers/alt-2022.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/alt-2022.json.gz
    sha256: 3932d1b3dbf2fc38e8c5590080ec618ccdb22b2b7d156c543b55f741fedf047e
  papers/alt-2023.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/alt-2023.json.gz
    sha256: 741d6988421f8522a3538b192184ea0e6e7fc5a3952d7e2c1737915f8c1cb9b7
  papers/alt-2024.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/alt-2024.json.gz
    sha256: db0164bcef4d64376be1fe38f8a683399b22421c3114829438a0f2daa8e4e0df
  papers/alt-2025.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/alt-2025.json.gz
    sha256: d3c338d7162a99f2731341f759ee91dc6e86d2b6454027986485893a07e64496
  papers/colt-2019.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/colt-2019.json.gz
    sha256: 84bb690dc8301b057e6f0dcff58d3930ecacbc3c41de52b13135a260298eedf1
  papers/colt-2020.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/colt-2020.json.gz
    sha256: 0b06045c360c53fd0f942b88b5929c1638dfbba9ec7e11aad1a74eedd32bdb34
  papers/colt-2021.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/colt-2021.json.gz
    sha256: 17fc8054e81d31b5d5a4c232a17422c53f035c527445be2cd29f7fd69f4c0822
  papers/colt-2022.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/colt-2022.json.gz
    sha256: c289cb786cc1ebcdf715ab2963f0edcb9e16fe8dd67a8d4a145ed0ff5f849cb3
  papers/colt-2023.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/colt-2023.json.gz
    sha256: b53ccb71dc4a8f3653e3e2880b8f8eb7e72dc9c432adc2055ddda73136b6facf
  papers/colt-2024.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/colt-2024.json.gz
    sha256: f39fd4e5a917ebde1bde8bf24097471745dce0433c7a46ad92882ec2b0d6306f
  papers/colt-2025.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/colt-2025.json.gz
    sha256: 77af303796ebdb9c79887f7656ea5d339b0adea6a634e9f70792da3ad961203d
  papers/corl-2017.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/corl-2017.json.gz
    sha256: 662f11a68cf8c47941500680ac670427ea40e5eac061518d3b696a0b76a7026b
  papers/corl-2018.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/corl-2018.json.gz
    sha256: f43d3c66c6b01be5598d0c9ffbfdc4d794d9b379ae2535a8939fa140874b6d6e
  papers/corl-2019.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/corl-2019.json.gz
    sha256: 34862ba4295acd42ac1a0062c1830f54e2e7a9abb422c54e17e333780bfd47b5
  papers/corl-2020.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/corl-2020.json.gz
    sha256: ed9a31c73eb6b825d2772832e277575397b90b362ae4e50ad53c559308dc17a7
  papers/corl-2021.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/corl-2021.json.gz
    sha256: 4389fd8f868fb5ad2e3cc1c9c1fa638f1f3e4631e8b9c54b3b6be17cd9804fdf
  papers/corl-2022.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/corl-2022.json.gz
    sha256: 0d118e6c71a208d7810d3b1a916096d720423c72edf4299d5cddeeaa55ed8be8
  papers/corl-2023.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/corl-2023.json.gz
    sha256: 88494ebf9c86a6192ddd3f93d1e65d61c115a67baa1c12ac53d5a640d13e8a11
  papers/corl-2024.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/corl-2024.json.gz
    sha256: 5a620e60e7bc21eccb31713443deb71b5cf906b8a2b2d8ade0314d2fb3ef2e00
  papers/corl-2025.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/corl-2025.json.gz
    sha256: 62cbb7925bd3b1745af620882e8648347ab2f3a8b8eb9d4b25a0864a4178ff11
  papers/cvpr-2013.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/cvpr-2013.json.gz
    sha256: 72ac90cb39b2dfeec9397caf71ae581da947e60f002c97e855f562db7b7b3b2f
  papers/cvpr-2014.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/cvpr-2014.json.gz
    sha256: 60bc4a65ccf66342c73d3685ee83dc93a47b39d9e5525a7468c873674fc191f3
  papers/cvpr-2015.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/cvpr-2015.json.gz
    sha256: 6fffe3f40497d9e14ced6f49a0e087109ffe3d9f6a8735e63e8f5d71fdb5bc1a
  papers/cvpr-2016.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/cvpr-2016.json.gz
    sha256: 20511c9ec30403cc2b7c65f751b962f9f89e796bd78008c9e4c5e710c1f5e8c3
  papers/cvpr-2017.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/cvpr-2017.json.gz
    sha256: 2cd770d6846b309ee17ccf8dca9fb25b139ab03ce1b70f837e8625afe727323a
  papers/cvpr-2021.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/cvpr-2021.json.gz
    sha256: 49bb1ac9469f59a5aed9745f392ffa4494a0e490d326360fba845c8cd52026ae
  papers/cvpr-2022.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/cvpr-2022.json.gz
    sha256: 7034f93a478a26440ebfb6f2fdb77526d619da799e4f41c1946b66b1fec71335
  papers/cvpr-2023.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/cvpr-2023.json.gz
    sha256: c8f64ec90f54d5bcd5ab30f8c59bcf554844fadea102e58ff90131bcf65f8f4c
  papers/cvpr-2024.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/cvpr-2024.json.gz
    sha256: 529deef6dfce2031b186227e619e5c7d1d58f0fc4b63ed504a56f1ac56be674f
  papers/cvpr-2025.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/cvpr-2025.json.gz
    sha256: a975beafbf73d7531ef3b3b2698919d1ea4c12ddfe65a73b8c431f018f6c6d38
  papers/dmlr-2024.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/dmlr-2024.json.gz
    sha256: 2069452ac054effec22fa527e420919ec9aa4b93f0d5e19a9fb9b2c58fdcd1c1
  papers/dmlr-2025.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/dmlr-2025.json.gz
    sha256: 493d87fa65895fbe557799e5cdfd1d6610d6ad5fb90a83fbfc3a8b0ee3fac9f8
  papers/eccv-2018.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/eccv-2018.json.gz
    sha256: f8bd1a6f85448e80e86a8124c6aaf48b8e867b0ae43b10dd9edadae09955a8e8
  papers/eccv-2020.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/eccv-2020.json.gz
    sha256: b908ab6bbcdbde1356f86ba0565727b10baf10476024e18d94e87648f979b01b
  papers/eccv-2022.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/eccv-2022.json.gz
    sha256: 2f1d1dba441b73ba55b926439e1199d92b3942b66b4d4a178c7e69b81a6aa7a0
  papers/eccv-2024.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/eccv-2024.json.gz
    sha256: 804f8eae6ef63d322a75f37abbf3949c001f042d356de5e009b2f99e5156290d
  papers/iccv-2013.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/iccv-2013.json.gz
    sha256: 25653e3e819c4014b88053e7685f3bc6a44e7dc6b1f737e6dac661d73e3a19c7
  papers/iccv-2015.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/iccv-2015.json.gz
    sha256: 48c8a3a131273d4aeea304d89931252d5101cba15d21819dcfb270ad23c65ef8
  papers/iccv-2017.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/iccv-2017.json.gz
    sha256: 9946419b69c44afa4dc63a070c4d33104a6f645998ecefbd0656ea05f9ac09f5
  papers/iccv-2021.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/iccv-2021.json.gz
    sha256: 4c679706858b69fa421386b784c02f6a407c0172791fff4e87a8ae5a2ecc961c
  papers/iccv-2023.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/iccv-2023.json.gz
    sha256: f09b37decca24ccb18c82461e2c7257da55d2aa24df63d07ee328d16c748153a
  papers/iccv-2025.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/iccv-2025.json.gz
    sha256: 6e0060e7cf873acf46b2e99bbe5ad7c880040f901c551b2b3748a7ca9a5a4f68
  papers/iclr-2018.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/iclr-2018.json.gz
    sha256: 4f7bd4a2f484b78ca6e9c1811ceae90248b6fb689fb57e90502b4a51f3eb612d
  papers/iclr-2019.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/iclr-2019.json.gz
    sha256: dae8015164019011d58d7d0d0c3bed614679f9dde5be1e45f5cff897d94e7531
  papers/iclr-2020.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/iclr-2020.json.gz
    sha256: 6a61968b56965caf652eb90a6613a48d554147ca817c982b9da153a20f9a0292
  papers/iclr-2021.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/iclr-2021.json.gz
    sha256: f1700c668539e127f8926cfea76bb3dd6e79eaed6bf9cb356aa97ce89c74fe1f
  papers/iclr-2022.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/iclr-2022.json.gz
    sha256: 82c8189cf04282146bce671be4d3973837e10fd918228b496739c66c1825868f
  papers/iclr-2023.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/iclr-2023.json.gz
    sha256: 53436efa775e52c17474c819c3d0e395a7433a73ded0040b11e007c36ce92ed7
  papers/iclr-2024.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/iclr-2024.json.gz
    sha256: dc954efa52c5f82c60825ad2dbaa197289e04e5ec41866aa877d7a64303a39fe
  papers/iclr-2025.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/iclr-2025.json.gz
    sha256: ca4a3b832837755b06385227e8943f88f39fb96a87d7da6e91b6c74a5c9b4100
  papers/icml-2013.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/icml-2013.json.gz
    sha256: e84fd5c2a833e01c41002d5dbc66df92c996299b9c2daeae9034766cc48a7857
  papers/icml-2014.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/icml-2014.json.gz
    sha256: b8d00380137a28af562de54429528f2f1f93ee1d28798424465b43f07cae1aee
  papers/icml-2015.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/icml-2015.json.gz
    sha256: 83d3d9d60bd7a83cad1cb7de086af4028953432e38c08d4eb1fe48a434cb0417
  papers/icml-2016.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/icml-2016.json.gz
    sha256: c7db9546a7c573741a0794c5e73bc1379d0afeee987e63872c17073ee21ab9b9
  papers/icml-2017.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/icml-2017.json.gz
    sha256: eae8b086aa83e956a4c0e024a679c1cad8f0fb7e469716b53a5ce51479648751
  papers/icml-2018.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/icml-2018.json.gz
    sha256: 47bf569407e3233954e8b1821344f27329fe332e86dc5241eb784f334f2a1af5
  papers/icml-2019.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/icml-2019.json.gz
    sha256: c8e8242d93304c6b44b2e0a741d8d43862ca1d92bedbaf32875606b13d3a95c4
  papers/icml-2020.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/icml-2020.json.gz
    sha256: ac2295f40a9e971098e1b58e6e0881baa652ae90d7f5c35854cf8a72a6dbd73a
  papers/icml-2021.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/icml-2021.json.gz
    sha256: 1c2686abde7e7ab35286188ac3465a3821dc8162288227326676251708ad405d
  papers/icml-2022.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/icml-2022.json.gz
    sha256: ebf472ed57dba9ca8b2dff866368228a79ef1187302cc19fdc4f691b4439d5d1
  papers/icml-2023.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/icml-2023.json.gz
    sha256: 7a310689b512eb833774895423f023d25d9ecf10422095aa76bdcf113bfbc145
  papers/icml-2024.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/icml-2024.json.gz
    sha256: db4ddfea5bd9e9d5a5b352101783a5cea75031369ba2210a0bdea3c9849207fe
  papers/icml-2025.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/icml-2025.json.gz
    sha256: 0b6ad46a42b8985e6426c1648fea5b97b88f86e74f11cd79472a0c3242e016d0
  papers/jmlr-2000.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2000.json.gz
    sha256: 3306decca4fb3bb2c565573b6ebd5c8384ebf81bb797630c8b2d60812bdb1ce0
  papers/jmlr-2001.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2001.json.gz
    sha256: 266dc0414af360adf6ea9de1c7af5a5ff469be122791cd4badf6f50273aa5586
  papers/jmlr-2002.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2002.json.gz
    sha256: d654e6cc3ace36287ba954c4308f18b813e0cc2a02e8c214bd357cab5ba97ddd
  papers/jmlr-2003.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2003.json.gz
    sha256: d8267ed1e8e685966afaca125c1c77e02638c963d51e3f6ab9509f916830ac2a
  papers/jmlr-2004.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2004.json.gz
    sha256: c6d5d2a0792babe9fe9ef063bc10a7780afe90a11a71c0f098cb2faa11e6ab33
  papers/jmlr-2005.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2005.json.gz
    sha256: bce8df7a0a96457b075cb261eaafcaf5023f5264b4cef530cb9e64db477d0f9c
  papers/jmlr-2006.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2006.json.gz
    sha256: a6a5f14a66e68f213c334c392a07c186a984d1ddcab541f1b644b20e085964e1
  papers/jmlr-2007.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2007.json.gz
    sha256: d28633ab973ab0a267ef7b8f7080ce22c321ab635551ad3b4b548a9317c4e7c1
  papers/jmlr-2008.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2008.json.gz
    sha256: ad96bf947eef0401dc08aa22f5f280b5b5b9a5549d881a7b5d7ed51939985889
  papers/jmlr-2009.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2009.json.gz
    sha256: c0b538abd32f7685a0fcbe7ab86149cc486d822b6e482670a0cfc3ee4ffc7d5e
  papers/jmlr-2010.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2010.json.gz
    sha256: c0cdfc09e475162864a36a5758cf94ad48cae8a9c66e228d32095c9ad66a6abe
  papers/jmlr-2011.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2011.json.gz
    sha256: 008ad15089bd4479519009778e4c5ad5ec7e642d3e57ae4e9ad0492802c8aecd
  papers/jmlr-2012.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2012.json.gz
    sha256: e6fb0ef40518139fafc3f01e1b6c5104c65cd31dd88c597b20ea191cd576b8d0
  papers/jmlr-2013.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2013.json.gz
    sha256: 6f69d05e8b061faeb02fb77250a4820985b0c589767780e5ba3d90240c326341
  papers/jmlr-2014.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2014.json.gz
    sha256: 6a923bf8448824ed741defade3fde92a991c70c2c6beae6c2721cb7ca7762328
  papers/jmlr-2015.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2015.json.gz
    sha256: ecde0cdc97dc5c83e22b4a77f91589390ad13238f8a7876db78cc5c0ac189721
  papers/jmlr-2016.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2016.json.gz
    sha256: 3684de979c9775f588db8ab40153f7bd22204c32c50e32b92131f9b5903af8e2
  papers/jmlr-2017.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2017.json.gz
    sha256: 775c501f35c0656e83b1d02b6a957c02c10cabbeec88160a80c1a63f2db5eb9c
  papers/jmlr-2018.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2018.json.gz
    sha256: 71e2b67a4ebde316ea00a4bb47794f0ede138c9cc34daf85b965c4497f5613d1
  papers/jmlr-2019.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2019.json.gz
    sha256: d783d2957ba0c6db8dff6f847f7d9d5fb2f1d501d2258bc3b7209b6f99a70af8
  papers/jmlr-2020.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2020.json.gz
    sha256: 67353687843029e4a0e92b5334686db076b368f6edaf673e51937449fb3c9f3f
  papers/jmlr-2021.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2021.json.gz
    sha256: 5f9b7e7e7b066def370b02872d17a64b2466e205ac37430afd3dd9222c1c67ce
  papers/jmlr-2022.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2022.json.gz
    sha256: 601518f6b7b955efbecefa0c250154b27a76e749550b281a9f6539c08be67836
  papers/jmlr-2023.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2023.json.gz
    sha256: 0b35c9454d84a0bb761d882344da029d9fe03598077a3d17c86ddd6f1d18f025
  papers/jmlr-2024.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2024.json.gz
    sha256: 5fe6c46f592eb0db0a59e0c814267758051e2ef3d95af3f4a716b491bcf226f4
  papers/jmlr-2025.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/jmlr-2025.json.gz
    sha256: f32acc59c7e1210193b495ac43634b65e2e763ab077dc984455284e85fd71479
  papers/midl-2023.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/midl-2023.json.gz
    sha256: 37aebe075c63a2da03856f73654d6f81280412b4e76a9ce25e669f4b5d803eb1
  papers/midl-2024.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/midl-2024.json.gz
    sha256: eea56df737bd45ec3d049b79bbccc61b22196440e9163a3f38b723f13ae6e449
  papers/neurips-1987.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-1987.json.gz
    sha256: 764d97cfc8dcf827e945ab4bef0145c7c7c755e8d0f841d9bbba162689d4f569
  papers/neurips-1988.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-1988.json.gz
    sha256: c5b95b2c8739f18b5efe850a81d0cd26df499f3d419be9feb92da00b063d33d0
  papers/neurips-1989.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-1989.json.gz
    sha256: c4c4d8fd8099ef0ecd535f98fc720557f0122ab41e41823ac59afaca1fc21d39
  papers/neurips-1990.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-1990.json.gz
    sha256: da45a7635562e28f66d74fd7afe9df6b97714b4e9b7a675c2af533d5e26c28b1
  papers/neurips-1991.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-1991.json.gz
    sha256: bb78fd58114b7f64c96054529950f475d14445ebc086d747927200e32f4debf2
  papers/neurips-1992.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-1992.json.gz
    sha256: c8a14eaddbdfcbfead7964aee18d83c269be203e5e5260e55b3a1c9beb59746a
  papers/neurips-1993.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-1993.json.gz
    sha256: a94f9b7a3a4b1b104c3ade5ccf9ddc61a6f50fa708ef8ce1ca04d9706384d049
  papers/neurips-1994.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-1994.json.gz
    sha256: 9f167134c9c0e896bff587885b5799bb6e9aad63068ed945a1b831ae59d3f15f
  papers/neurips-1995.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-1995.json.gz
    sha256: 4cdff5be6b699a757ab42b8807fa1cb7723d86983f0a4119a92409652dc455b7
  papers/neurips-1996.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-1996.json.gz
    sha256: 88ac68e6a522a09cb8e57a3f956baca604b33bfc794adfd6f13b41bc59112752
  papers/neurips-1997.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-1997.json.gz
    sha256: fcefbe79dbf2ca8409352939946dda7c127403ba307ffda0fa31be53c4f94753
  papers/neurips-1998.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-1998.json.gz
    sha256: ff9154e65aeeee57d67992f229483c1bed66ab031b5d0f663ec26ad79eafe771
  papers/neurips-1999.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-1999.json.gz
    sha256: a9ef7643828720348d02fb557773140f23211fb31208118ad8918d980e286262
  papers/neurips-2000.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2000.json.gz
    sha256: 18617ed659024ac325295e146ac9b1dd4f1eb4a5221f847fa1370e6fc12eca82
  papers/neurips-2001.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2001.json.gz
    sha256: e0821b8fdee36a96e6cdd5065eac9b7f532cb9c47cc64b138af2a5655f3eb5a9
  papers/neurips-2002.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2002.json.gz
    sha256: 57fa83cfbb9d1ec5a5b8f075a4ef047c8481365be7dfa07396d1e0195949d659
  papers/neurips-2003.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2003.json.gz
    sha256: e0fcac4494f18c96f17ec9838568edb60e56608de60781062d57e2fdeea4ede3
  papers/neurips-2004.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2004.json.gz
    sha256: 775fe4594daf3e55d2871eff6379b9b4bd811da9a4a1d88ffc2f2f53118ad2fb
  papers/neurips-2005.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2005.json.gz
    sha256: 69b01772326a581380e31f8d8f4888c334b978544e06da274e83d63601bcd15b
  papers/neurips-2006.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2006.json.gz
    sha256: fa7f1ff898007a15ab230a50097907756634dd4f73d7d1b36da7a6315f1450ff
  papers/neurips-2007.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2007.json.gz
    sha256: ff7fc8d40cca946091c1655a6ba776d43f3bfd445f9f468c878c5ca0dff05d27
  papers/neurips-2008.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2008.json.gz
    sha256: bb6182cf24f69bd64cd99446c291edaab7436de7e6392de3ad4b9975f186f2e6
  papers/neurips-2009.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2009.json.gz
    sha256: c6db1cda616fbfef83732876f8015d63315ba96a1825e80854f30c532da24395
  papers/neurips-2010.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2010.json.gz
    sha256: 98609214637dd1ba02a40d22ef6764132944062776926f7e905d68998038c693
  papers/neurips-2011.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2011.json.gz
    sha256: efed3674ebaac9ea5e0a26039d65dab92661278fd92af1464caf4d4769ec2350
  papers/neurips-2012.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2012.json.gz
    sha256: 68dc34669a928bfa5d643bf3e729655d190f9f53cd0a4eeb20126407ae101df4
  papers/neurips-2013.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2013.json.gz
    sha256: 2d05e948e0bf06c735e7829a325b905204c9c681bc6c591ff52144e24a6dacc1
  papers/neurips-2014.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2014.json.gz
    sha256: ea72466675d31ea1b3f9f40165b0e8dc2a7f014bc4b6f19f114940fb59ebc982
  papers/neurips-2015.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2015.json.gz
    sha256: bc7a0965a53eea8990d0c1e580971ea818e4e50401597e9e7c7dd0a009347fc7
  papers/neurips-2016.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2016.json.gz
    sha256: b543c5d8f5eb641aa933e19cd90f40533a36eddae90e9413bf76a4068cb3b627
  papers/neurips-2017.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2017.json.gz
    sha256: d000c60838614e308e4d396c5b5eb1f3789374c4e4b37cf80484d5e111995b97
  papers/neurips-2018.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2018.json.gz
    sha256: ea745e909c42a72602af3ffdf5d5cd6ecd6c7926d846d3dd42e95c9f5e71feb5
  papers/neurips-2019.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2019.json.gz
    sha256: 05a1893b9d898f63dbc8875cf78c0da975a665f6f888609f2629d1da239b868c
  papers/neurips-2020.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2020.json.gz
    sha256: 74ba76ffac7173fe97e4fcd99fe3694c96ae79befbb6ac31cb8379f8e8bbbd5d
  papers/neurips-2021.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2021.json.gz
    sha256: 01596e9d7e45b02849309a38d2022d460ff914a02b0963a57958c5d0828abf11
  papers/neurips-2022.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2022.json.gz
    sha256: 0c6437ee527f49167c933cae383b3c299c1589e3bae850f5d4fcbadf759d850a
  papers/neurips-2023.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2023.json.gz
    sha256: fdf240bb53c36ae6a685b46b6840e8f2df5b002e58d70a6d682c6446710d93dd
  papers/neurips-2024.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2024.json.gz
    sha256: 242b310142f2ac32d74b904c28284aaa4f889316b046540d6f7e931b34fa50da
  papers/neurips-2025.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/neurips-2025.json.gz
    sha256: 7d718b0b991c8d7bd3c427403a64a8b53faa19dff85f39df610343127fcaa0a0
  papers/tmlr-2022.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/tmlr-2022.json.gz
    sha256: afde0e2aaed9934b57be537ae4340d529b621b2bb7f5e2b8428dcfc2c2fb5f86
  papers/tmlr-2023.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/tmlr-2023.json.gz
    sha256: 71d18590e966dc4539f8fa3f9dc9b4486d4d17872ce07e1f92668c2288a6e0f4
  papers/tmlr-2024.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/tmlr-2024.json.gz
    sha256: 1a99b0674436b793ccb015a0c067327d55d5bea52f370d2653236c7c3b0535bf
  papers/tmlr-2025.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/tmlr-2025.json.gz
    sha256: c2f23279ef05f5f0bc6ea1eeda5d1763b64e3101496492eade5442bf6c3aabbd
  papers/tmlr-2026.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/tmlr-2026.json.gz
    sha256: 2129c9bb05c438b02fb6bee6e0ea0f44208aff7002afc7f93cee36ff5c875dfc
  papers/uai-2019.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/uai-2019.json.gz
    sha256: 91c4281d0e2aac27f56c6038aea7fd494bcf2478aecb6ff27aa0c94b61c3fb2f
  papers/uai-2020.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/uai-2020.json.gz
    sha256: b7b977a54c505f1b22f3632ba549217ba77c8f98f14447b22b9495e6a623829f
  papers/uai-2021.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/uai-2021.json.gz
    sha256: 28cf3acb65107ff8076365c92d7fa474ae2aaa2dc7c68f2a701f0a1b9df519e5
  papers/uai-2022.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/uai-2022.json.gz
    sha256: 1fc8b47bdce3ed3070cf45705e9f1eee37e176555c14a8d2f3acaa0c1118f6a1
  papers/uai-2023.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/uai-2023.json.gz
    sha256: 6c49f4fc8136c4d2a79506048867be05bc09c8582aeab30572057e83f5d392a4
  papers/uai-2024.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/uai-2024.json.gz
    sha256: 900fa7e45d3488cbfd93ecff92c7aedc9b8f794ea6811cdc14fe0d209d472cec
  papers/uai-2025.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/uai-2025.json.gz
    sha256: 023e29b425faa9a01cc1a654e87ab6c2f72a654e8770390d6789c5499c0a648c
  papers/wacv-2020.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/wacv-2020.json.gz
    sha256: 4ad1133ea511a84448631506c9bffafc88361c392608511a3bcccd5dc3a082b4
  papers/wacv-2021.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/wacv-2021.json.gz
    sha256: 54769398fceb266e522635def3a41a48109c2b11f87127e25368f042fdb04e30
  papers/wacv-2022.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/wacv-2022.json.gz
    sha256: 2ceed5a7f725a38245b6cfb7dd40a6b4f3fbd674148d1cd1a90399274667b0f7
  papers/wacv-2023.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/wacv-2023.json.gz
    sha256: 52c73d9b044e23f1654c650e11d7261d66297960035dca00376885c5a8c1943d
  papers/wacv-2024.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/wacv-2024.json.gz
    sha256: 637b5802b1b59b030d9decf5ca066c49ef542b41607c92e8f65dc829acd15fb2
  papers/wacv-2025.json.gz:
    path: rbnyng/mlanthology/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/data/papers/wacv-2025.json.gz
    sha256: 895e01dc7d84a35a467a543f6b35c5025c6199c0772ffd2f0ad20599cb49a03c
