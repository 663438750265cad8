"""Sums over an index: from paper, with or without limits, or as a Python generator.

One from paper is a `series`, until `counting` has settled its limits.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING

from grader.maths.scanner import UnboundIndexError
from grader.maths.spelling import GREEK
from grader.maths.tree import NONE, ZERO, MathsError, Node, name, node, walk

if TYPE_CHECKING:
    from grader.maths.parser import Parser

_NAME = r"[A-Za-z][A-Za-z0-9]*"
_GREEK = "|".join(GREEK.values())
_ONLY = {"!=": "ne", "<=": "le", ">=": "ge", "<": "lt", ">": "gt"}


@contextmanager
def bound(parser: Parser, letter: str) -> Iterator[None]:
    names, positions = parser.names, parser.positions
    parser.names, parser.positions = (*names, letter), {*positions, letter}
    try:
        with parser.model.binding(letter, 0):
            yield
    finally:
        parser.names, parser.positions = names, positions


def binding_any(parser: Parser, read: Callable[[], Node]) -> tuple[Node, str]:
    """What is read, and the subscript in it that nothing declares, if there is one."""
    start = parser.at
    try:
        return read(), ""
    except UnboundIndexError as unbound:
        parser.at = start
        parser.count_attempt()
        with bound(parser, unbound.letter):
            return read(), unbound.letter


def has_subscript(tree: Node) -> bool:
    return any(part.op == "subscript" for part in walk(tree))


def summation(parser: Parser, call: Callable[[], Node], *, on_paper: bool) -> Node:
    """`call` reads numpy's sum(...). On paper, a sum takes in the whole term after it."""
    if parser.take("_"):
        return series(parser, ZERO, lambda letter: _with_later_terms(parser, letter, parser.term()))
    if total := generator(parser, ZERO):
        return total
    # Σ(x - m)² is a sum of squares, and sum(x - m)**2 is the square of a sum.
    powered = re.match(r"\s*\((?:[^()]|\([^()]*\))*\)\s*\^", parser.text[parser.at :])
    other = bool(powered) and parser.other_way("sum", conventional=True)
    whole_term = on_paper != other or not parser.sees("(", "[", "{")
    total, unbound = binding_any(
        parser, lambda: node("sum", parser.term(), NONE, ZERO) if whole_term else call()
    )
    body, axis = total.args[:2]
    outside = parser.positions - parser.model.indices.keys()
    free = [unbound] if unbound else sorted(total.names & parser.positions - outside)
    if unbound and axis is not NONE:
        raise UnboundIndexError(unbound)
    if not free or axis is not NONE:
        return total
    if not unbound and parser.products.rank(body) and not _adds_rows(parser, body, on_paper):
        return total
    if len(free) > 1:
        raise MathsError(f"Say which index the sum runs over: \\sum_{free[0]} or \\sum_{free[1]}.")
    with bound(parser, free[0]):
        body = _with_later_terms(parser, free[0], body) if whole_term else body
    return node("series", body, NONE, NONE, text=free[0])


def _adds_rows(parser: Parser, body: Node, on_paper: bool) -> bool:
    """ΣX_i adds up the rows, and sum(X_i) the entries of one; but either may mean the other."""
    conventional = not (on_paper and parser.strict)
    return has_subscript(body) and on_paper != parser.other_way("rows", conventional=conventional)


def _with_later_terms(parser: Parser, letter: str, body: Node) -> Node:
    """Notes often leave the brackets out of Σ(a_k + b_k)."""
    mentioned = re.compile(rf"[+-](?:(?!sum|Sigma).)*?[_\[]\{{?\w?,?{letter}")
    while parser.peek() and mentioned.match(parser.text, parser.at):
        if not parser.other_way("later terms", conventional=True):
            break
        start, op = parser.at, "add" if parser.take("+", "-") == "+" else "sub"
        parser.count_attempt()
        term = parser.term()
        if letter not in term.names:
            parser.at = start
            break
        body = parser.bounded(parser.products.entrywise(op, body, term))
    return body


def generator(parser: Parser, skipped: Node | None) -> Node | None:
    """`skipped` stands for a term that a condition leaves out. Without it, none may be."""
    letter = _generator_index(parser)
    return parser.inside("(", lambda: _generator(parser, letter, skipped)) if letter else None


def _generator_index(parser: Parser) -> str:
    depth = 0
    for found in re.finditer(rf"[(\[]|[)\]]|\bfor ({_NAME}) in\b", parser.text[parser.at :]):
        depth += (found[0] in "([") - (found[0] in ")]")
        if not depth or not parser.sees("("):
            break
        if found[1] and depth == 1 + parser.sees("(["):
            return found[1]
    return ""


def _generator(parser: Parser, letter: str, skipped: Node | None) -> Node:
    closing = "])" if parser.take("([", "(") == "([" else ")"
    with bound(parser, letter):
        body = parser.expression()
        if not parser.match(rf"for {letter} in range\s*\("):
            parser.fail(f"Expected for {letter} in range(...)")
        ends = [ZERO, parser.sum()]
        if parser.take(","):
            ends.append(parser.sum())
        parser.expect(")")
        if skipped and parser.take_keyword("if"):
            body = node("where", parser.condition(), body, skipped)
    parser.expect(closing)
    return node("summation", body, *ends[-2:], text=letter)


def series(
    parser: Parser, skipped: Node, read_body: Callable[[str], Node], *, opened: bool = False
) -> Node:
    """From the limits on. `read_body` is given the letter."""
    braced = opened or parser.take("{", "(")
    is_sum = skipped is ZERO
    is_pair = braced and is_sum and parser.match(rf"(?!{_GREEK})(?=[a-z]{{2}}\s*\}})")
    found = parser.match(_NAME if braced and not is_pair else f"{_GREEK}|[A-Za-z]")
    if not found:
        parser.fail("Expected the index of the sum")
    letter, first, last = found[0], NONE, NONE
    with bound(parser, letter):
        if is_pair or (braced and is_sum and parser.take(",")):
            body = series(parser, skipped, read_body, opened=True)
        else:
            first = parser.sum() if parser.take("=") else NONE
            sign = parser.take(*_ONLY) if braced or parser.sees("!=") else ""
            second = _second_index(parser) if sign and braced and is_sum else ""
            with bound(parser, second) if second else nullcontext():
                only = node(_ONLY[sign], name(letter), parser.sum()) if sign else None
                if braced and not parser.take("}", ")"):
                    parser.fail("Expected }")
                last = parser.group() if parser.take("^") else NONE
                body = read_body(letter)
                body = node("where", only, body, skipped) if only else body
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
