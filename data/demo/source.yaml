credit: A model-written, model-labelled corpus and glossary, made for adbench's demo
licence: MIT
