"""The names of the paper's methods. A run of one is called `METHOD-ENCODER`."""

from collections.abc import Collection

INTERPRETATION, SENTENCE = TOWERS = ("interpretation_combination", "sentence_combination")
BINARY = "binary_classification"
FUSED = "contextad"
BASELINE = "most_frequent"
THREE_METHODS = (*TOWERS, FUSED)


def fused_encoders(runs: Collection[str]) -> list[str]:
    """The encoders that have both towers."""
    encoders = [encoder_of(run) for run in runs if run.startswith(f"{SENTENCE}-")]
    return [encoder for encoder in encoders if f"{INTERPRETATION}-{encoder}" in runs]


def parts_of(run: str) -> list[str]:
    """The two towers behind a run of ContextAD. Any other run stands for itself."""
    return [f"{tower}-{encoder_of(run)}" for tower in TOWERS] if is_fused(run) else [run]


def is_fused(run: str) -> bool:
    return run.startswith(f"{FUSED}-")


def encoder_of(run: str) -> str:
    return run.partition("-")[2]
