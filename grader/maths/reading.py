"""From typed text to its readings: labels, chains of equalities, and ambiguity."""

import re
from typing import NamedTuple

from grader.maths.model import Model
from grader.maths.parser import Parser
from grader.maths.printing import printed
from grader.maths.spelling import BREAK, respell
from grader.maths.tree import LimitError, MathsError, Node, ShapeError

MAX_LENGTH = 4000
MAX_READINGS = 16
_SYMBOL = r"\\?[^\W\d][\w']*(?:[_^]?(?:\{[^={}]*\}|\[[^=\]]*\]|\([\w,;|=<>]*\))|\^[T⊤]|')*"
_LABEL = (
    rf"{_SYMBOL}|∇(?:_\{{[^=]*?\}})?[\w()]*"
    r"|[d∂][^=/+*-]*/[d∂][^=/+*∂-]*|\\frac\{[d∂][^=+*]*?\}\{[d∂][^=+*∂]*"
)


class Reading(NamedTuple):
    written: Node
    # Without shorthands and derivatives, ready to evaluate.
    tree: Node
    # False for a reading that only someone who ignores a convention would mean.
    usual: bool

    @property
    def echo(self) -> str:
        return printed(self.written)


def equalities(text: str, *, with_working: bool = False) -> list[str]:
    """The sides of `a = b = c`, respelt, without a leading label such as `dL/dw =`.

    `with_working` keeps a first side such as `d/dx (x^2)`, which in a derivation is a line.
    """
    if len(text) > MAX_LENGTH:
        raise LimitError(f"A formula or derivation may have {MAX_LENGTH:,} characters.")
    text = re.sub(r"\\(?:begin|end)\{(?:align|aligned|equation|split|gather)\*?\}", "", text)
    text = re.sub(r"(?:\\\\\s*)?&\s*=", "=", respell(text)).removeprefix("return ")
    sides, start, depth, in_condition = [], 0, 0, False
    for found in re.finditer(
        r"[(\[{]|[)\]}]|\\begin|\\end|\b(?:if|for|when|else)\b|[<>!=]=|:?=|\n", text
    ):
        sign = found[0]
        depth += (sign in ("(", "[", "{", "\\begin")) - (sign in (")", "]", "}", "\\end"))
        if depth > 0:
            continue
        if sign in ("if", "for", "when", "else", "\n"):
            in_condition = sign not in ("else", "\n")
        elif sign in ("=", ":=") and not in_condition:
            sides.append(text[start : found.start()])
            start = found.end()
    sides = [side.strip(f" \n{BREAK}").removesuffix("\\\\") for side in [*sides, text[start:]]]
    is_working = with_working and re.match(r"(?:[d∂]\s*/|\\frac\{[d∂]\}).*\(", sides[0])
    if len(sides) > 1 and (not sides[0] or is_label(sides[0])) and not is_working:
        del sides[0]
    return sides


def is_label(text: str) -> bool:
    return len(text) < 80 and bool(re.fullmatch(_LABEL, re.sub(f"[\\s{BREAK}]", "", text)))


def readings(text: str, model: Model, *, strict: bool = False) -> list[Reading]:
    """Every way to read one respelt expression whose shapes fit, the likeliest first."""
    found: dict[Node, Reading] = {}
    errors: list[MathsError] = []
    queue: list[frozenset[str]] = [frozenset()]
    for alternatives in queue:
        parser = Parser(text, model, alternatives, strict=strict)
        try:
            written = parser.whole()
            model.probed(written)
        except LimitError:
            raise
        except MathsError as error:
            errors.append(error)
        else:
            usual = not any(parser.met.get(each) for each in alternatives)
            found.setdefault(written, Reading(written, model.expand(written), usual))
        for more in (alternatives | {each} for each in parser.met):
            if more not in queue and len(queue) < MAX_READINGS:
                queue.append(more)
    if not found:
        raise next((error for error in errors if isinstance(error, ShapeError)), errors[0])
    return list(found.values())


def read(text: str, model: Model) -> Reading:
    """An author's expression, which must have one usual reading."""
    every = readings(respell(text), model, strict=True)
    first, *others = [reading for reading in every if reading.usual] or every
    if others:
        raise MathsError(ambiguity(first.echo, others[0].echo))
    return first


def ambiguity(one: str, other: str) -> str:
    advice = "Write it so that only one fits."
    if other.count("@") > one.count("@") and other.count("^") < one.count("^"):
        advice = "Write ** for a power of each entry, and @ for a matrix product."
    return f"This can be read two ways: as {one} or as {other}. {advice}"
