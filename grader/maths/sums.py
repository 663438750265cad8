"""Sums over an index: from paper, with or without limits, or as a Python generator.

One from paper is a `series`, until `counting` has settled its limits.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING

from grader.maths.scanner import UnboundIndexError
from grader.maths.tree import NONE, ZERO, MathsError, Node, name, node

if TYPE_CHECKING:
    from grader.maths.parser import Parser

_NAME = r"[A-Za-z][A-Za-z0-9]*"
_ONLY = {"!=": "ne", "<=": "le", ">=": "ge", "<": "lt", ">": "gt"}


@contextmanager
def _bound(parser: Parser, letter: str) -> Iterator[None]:
    names, positions = parser.names, parser.positions
    parser.names, parser.positions = (*names, letter), {*positions, letter}
    try:
        with parser.model.binding(letter, 0):
            yield
    finally:
        parser.names, parser.positions = names, positions


def summation(parser: Parser, call: Callable[[], Node], *, on_paper: bool) -> Node:
    """`call` reads numpy's sum(...). On paper, a sum takes in the whole term after it."""
    if parser.take("_"):
        return _paper_sum(parser)
    if letter := _generator_index(parser):
        return parser.inside("(", lambda: _generator(parser, letter))
    # Σ(x - m)² is a sum of squares, and sum(x - m)**2 is the square of a sum.
    powered = re.match(r"\s*\((?:[^()]|\([^()]*\))*\)\s*\^", parser.text[parser.at :])
    other = bool(powered) and parser.other_way("sum", conventional=True)

    def read() -> Node:
        whole_term = on_paper != other or not parser.sees("(", "[", "{")
        return node("sum", parser.term(), NONE, ZERO) if whole_term else call()

    start, outside = parser.at, parser.positions - parser.model.indices.keys()
    try:
        total = read()
        if total.op != "sum" or parser.products.rank(total.args[0]):
            return total
        free = sorted(total.names & parser.positions - outside)
    except UnboundIndexError as unbound:
        parser.at, free = start, [unbound.letter]
        with _bound(parser, unbound.letter):
            total = read()
    if len(free) > 1:
        raise MathsError(f"Say which index the sum runs over: \\sum_{free[0]} or \\sum_{free[1]}.")
    return node("series", total.args[0], NONE, NONE, text=free[0]) if free else total


def _generator_index(parser: Parser) -> str | None:
    depth = 0
    for found in re.finditer(rf"[(\[]|[)\]]|\bfor ({_NAME}) in\b", parser.text[parser.at :]):
        depth += (found[0] in "([") - (found[0] in ")]")
        if not depth or not parser.sees("("):
            break
        if found[1] and depth == 1 + parser.sees("(["):
            return found[1]
    return None


def _generator(parser: Parser, letter: str) -> Node:
    closing = "])" if parser.take("([", "(") == "([" else ")"
    with _bound(parser, letter):
        body = parser.expression()
        if not parser.match(rf"for {letter} in range\s*\("):
            parser.fail(f"Expected for {letter} in range(...)")
        ends = [ZERO, parser.sum()]
        if parser.take(","):
            ends.append(parser.sum())
        parser.expect(")")
        if parser.take_keyword("if"):
            body = node("where", parser.condition(), body, ZERO)
    parser.expect(closing)
    return node("summation", body, *ends[-2:], text=letter)


def _paper_sum(parser: Parser, *, opened: bool = False) -> Node:
    braced = opened or parser.take("{", "(")
    found = parser.match(_NAME if braced else "[A-Za-z]")
    if not found:
        parser.fail("Expected the index of the sum")
    letter, first, last = found[0], NONE, NONE
    with _bound(parser, letter):
        if braced and parser.take(","):
            body = _paper_sum(parser, opened=True)
        else:
            first = parser.sum() if parser.take("=") else NONE
            sign = parser.take(*_ONLY) if braced or parser.sees("!=") else ""
            second = _second_index(parser) if sign and braced else ""
            with _bound(parser, second) if second else nullcontext():
                only = node(_ONLY[sign], name(letter), parser.sum()) if sign else None
                if braced and not parser.take("}", ")"):
                    parser.fail("Expected }")
                last = parser.group() if parser.take("^") else NONE
                body = node("where", only, parser.term(), ZERO) if only else parser.term()
            body = node("series", body, NONE, last, text=second) if second else body
    return node("series", body, first, last, text=letter)


def _second_index(parser: Parser) -> str:
    """A sum over i < j runs over j too, unless j already has a value."""
    found = re.match(r"\s*([A-Za-z])\s*[})]", parser.text[parser.at :])
    letter = found[1] if found else ""
    is_free = letter in parser.model.indices and parser.names.count(letter) == 1
    if letter not in parser.names or (is_free and parser.other_way("pairs", conventional=True)):
        return letter
    return ""
