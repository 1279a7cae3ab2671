"""One module per DVC stage: read parameters and inputs, call the library, write outputs."""

import benchmark  # noqa: F401 - it keeps moved modules importable
