"""How large an input may be. Each limit is far above the largest real use."""

MAX_FILE_BYTES = 1_000_000_000  # SciAD's dev.json has 2 million
MAX_NESTING = 16  # the shared tasks' JSON has 3 levels
MAX_TEXT_CHARACTERS = 100_000  # SciAD's longest sentence has 714 words
MAX_SENSE_CHARACTERS = 1_000
MAX_CANDIDATES = 5_000  # real dictionaries reach 438 senses for one acronym
MAX_NUM = 100  # the paper pads to 10
