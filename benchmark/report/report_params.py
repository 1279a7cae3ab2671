"""The `report` section of `params.yaml`."""

from benchmark.core.settings import Settings

ERRORS_FILE = "errors.html"
ASSETS = "assets"
"""The folder of the tables and figures that have no fixed place in a profile's own."""


class ReportSettings(Settings):
    title: str
    data: str
    """What the methods ran on, as the end of a sentence."""
    data_set: str = ""
    """The data set's name in a table that has several. By default, the title."""
    caveat: str = ""
    recreates_paper: bool = False
    """Whether the report leads with the paper's claims, as every report on SciAD does."""
    beside_the_paper: list[str] = []
    """Runs to show in Tables 3 and 5 and Figure 7. Those of `scalability.runs` are there too."""
    paper_setting: bool = False
    """Whether this is the paper's own data and protocol, so that verdicts are about the paper."""

    @property
    def name(self) -> str:
        return self.data_set or self.title
