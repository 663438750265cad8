"""Markdown with maths as HTML. MathML needs no script or font, so pages work offline."""

import html
import re
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markupsafe import Markup, escape

from grader.report.prose import MATHS, inert

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
# Private-use characters hold the place of maths while Markdown reads the rest.
_OPEN, _CLOSE = "\ue000", "\ue001"


def markdown(text: str, *, inline: bool = False) -> Markup:
    formulas: list[str] = []

    def hold(found: re.Match[str]) -> str:
        formulas.append(_mathml(found[1] or found[2], "block" if found[1] else "inline"))
        return f"{_OPEN}{len(formulas) - 1}{_CLOSE}"

    held = re.sub(MATHS, hold, inert(text).replace(_OPEN, ""), flags=re.DOTALL)
    rendered = _MARKDOWN.renderInline(held) if inline else _MARKDOWN.render(held)
    return Markup(
        re.sub(rf"{_OPEN}(\d+){_CLOSE}", lambda at: "".join(formulas[int(at[1]) :][:1]), rendered)
    )


def _mathml(latex: str, display: str) -> str:
    try:
        root = convert_to_element(latex, display=display)
    except Exception:  # the library has no common base for its errors
        return str(escape(latex))
    # The library's own writer does not escape \text{}, so the tree is written here.
    for element in root.iter():
        element.text = html.unescape(element.text or "")
        element.attrib = {key: value for key, value in element.attrib.items() if key != "href"}
        if element.tag == "mi" and len(element.text) > 1:  # y ln p, not ylnp
            element.set("style", "margin: 0 .1em 0 .17em")
    return ElementTree.tostring(root, encoding="unicode", short_empty_elements=False)
