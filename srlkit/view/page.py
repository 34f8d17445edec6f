"""Self-contained HTML, with no script and no outside asset."""

from collections.abc import Iterable, Iterator
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from srlkit.tables import printable
from srlkit.view.diagram import diagram_of
from srlkit.view.readings import Analysed

CONTENT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'"


def render_page(
    sentences: Iterable[Analysed], template: str = "page.html", **values: object
) -> Iterator[str]:
    """The page in pieces, so that a long one is never held whole."""
    return _templates().get_template(template).generate(sentences=sentences, policy=CONTENT_POLICY, **values)


def render_fragment(sentence: Analysed) -> str:
    """One sentence with its styles, to stand in a notebook."""
    return _templates().get_template("fragment.html").render(sentence=sentence)


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("srlkit.view"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["printable"] = lambda value: printable(str(value))
    environment.globals["diagram_of"] = diagram_of
    return environment
