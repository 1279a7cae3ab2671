"""Pages that hold their own styles, scripts and images, so that they work offline."""

from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from benchmark.report.model import Report

_TEMPLATES = Path(__file__).parents[1] / "templates"


def render(report: Report, pngs: Mapping[str, bytes]) -> str:
    images = {file: b64encode(png).decode() for file, png in pngs.items()}
    sections = list(report.shown())
    return page(
        "report.html", title=report.title, links=report.links, sections=sections, images=images
    )


def page(template: str, **values: Any) -> str:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    # This makes JSON compact, and stops Jinja from sorting its keys.
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters["kind"] = lambda value: type(value).__name__
    # On a phone, a run's name has to wrap after an underscore.
    environment.filters["breakable"] = lambda cell: Markup("_<wbr>").join(str(cell).split("_"))
    return environment.get_template(template).render(values)
