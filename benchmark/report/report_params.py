"""The `report` section of `params.yaml`."""

from benchmark.core.settings import Settings


class ReportSettings(Settings):
    title: str
    data: str
    """What the methods ran on, as the end of a sentence."""
    caveat: str = ""
    paper_setting: bool = False
    """Whether this is the paper's own data and protocol, so that verdicts are about the paper."""
