"""Sums over an index: from paper, with or without limits, or as a Python generator."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from grader.maths.scanner import UnboundIndexError
from grader.maths.tree import NONE, ONE, ZERO, MathsError, Node, name, node, number, walk

if TYPE_CHECKING:
    from grader.maths.parser import Parser

_NAME = r"[A-Za-z][A-Za-z0-9]*"
_TESTS = ("delta", "eq", "ne", "lt", "le", "gt", "ge")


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
    return _over(parser, free[0], total.args[0], None, None) if free else total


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
    letter = found[0]
    first = last = None
    with _bound(parser, letter):
        if braced and parser.take(","):
            body = _paper_sum(parser, opened=True)
        else:
            first = parser.sum() if parser.take("=") else None
            skipped = parser.sum() if parser.take("!=") else None
            if braced and not parser.take("}", ")"):
                parser.fail("Expected }")
            last = parser.group() if parser.take("^") else None
            body = parser.term()
            if skipped:
                body = node("where", node("ne", name(letter), skipped), body, ZERO)
    return _over(parser, letter, body, first, last)


def _over(parser: Parser, letter: str, body: Node, first: Node | None, last: Node | None) -> Node:
    length = _length(parser, body, letter)
    if first and last and (first is ZERO or length is None):
        return node("summation", body, first, last + ONE, text=letter)
    stop = last or length
    if stop is None:
        raise MathsError(f"Say what {letter} runs over: \\sum_{{{letter}=1}}^{{n}}.")
    start = ZERO if first in (None, ZERO, ONE) else node("sub", first or ONE, ONE)
    body = body if first is ZERO else _counted_from_one(parser, body, letter)
    return node("summation", body, start, stop, text=letter)


def _length(parser: Parser, body: Node, letter: str) -> Node | None:
    """The length of the axis that the index runs along, if it is used as a position."""
    for part in walk(body):
        if part.op in ("subscript", "index"):
            for axis, position in enumerate(part.args[1:]):
                if letter in position.names:
                    return node("size", part.args[0], number(axis))
    size = parser.model.indices.get(letter)
    return name(size) if size else None


def _counted_from_one(parser: Parser, tree: Node, letter: str) -> Node:
    """Positions count from 0 inside. Where the index is a value, as in Σ k p_k, add the 1."""
    if tree is name(letter):
        return tree + ONE
    is_position = tree.op in ("subscript", "index") or (
        tree.op in _TESTS and all(arg.names & {letter, *parser.positions} for arg in tree.args)
    )
    if is_position or letter not in tree.names:
        return tree
    return tree.with_args(*(_counted_from_one(parser, arg, letter) for arg in tree.args))
