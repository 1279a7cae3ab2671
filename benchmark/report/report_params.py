"""The `report` section of `params.yaml`."""

from benchmark.core.settings import Settings

ASSETS = "assets"
"""The folder of the tables and figures that have no fixed place in a profile's own."""


class ReportSettings(Settings):
    title: str
    data: str
    """What the methods ran on, as the end of a sentence."""
    caveat: str = ""
    paper_setting: bool = False
    """Whether this is the paper's own data and protocol, so that verdicts are about the paper."""
