"""Notation from paper: subscripts, fractions, bars, matrices, cases and dL/dw."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from grader.maths import calls
from grader.maths.scanner import UnboundIndexError
from grader.maths.spelling import BREAK
from grader.maths.tree import (
    NONE,
    ONE,
    TWO,
    UNDEFINED,
    ZERO,
    LimitError,
    MathsError,
    Node,
    name,
    node,
    number,
)  # fmt: skip

if TYPE_CHECKING:
    from grader.maths.parser import Parser


def paper_atom(parser: Parser) -> Node | None:
    if parser.take("\\frac"):
        return leibniz(parser, braces=True) or parser.group() / parser.group()
    if parser.take("\\binom"):
        return node("comb", parser.group(), parser.group())
    if parser.take("√"):
        return calls.call(parser, "sqrt")
    if found := parser.match(r"\\begin\s*\{([A-Za-z]+)\}"):
        return parser.inside("&", lambda: _environment(parser, found[1]))
    if parser.sees("||") and (norm := _attempt(parser, lambda: _norm(parser, "||"))):
        return norm
    if parser.sees("‖"):
        return _norm(parser, "‖")
    if parser.sees("|"):
        inner = _between(parser, "|", "|")
        rank = parser.products.rank(inner)
        if rank and parser.other_way("|", conventional=not parser.strict):
            return node("norm", inner, NONE, NONE, ZERO) if rank == 1 else node("det", inner)
        return node("abs", inner)
    if parser.sees("⌊"):
        return node("floor", _between(parser, "⌊", "⌋"))
    if parser.sees("⌈"):
        return node("ceil", _between(parser, "⌈", "⌉"))
    if parser.sees("⟨"):
        left = _between(parser, "⟨", ",")
        return left @ _between(parser, "", "⟩")
    return None


def _attempt(parser: Parser, read: Callable[[], Node | None]) -> Node | None:
    start = parser.at
    parser.count_attempt()
    try:
        tree = read()
    except LimitError:
        raise
    except MathsError:
        tree = None
    if tree is None:
        parser.at = start
    return tree


def _between(parser: Parser, opening: str, closing: str) -> Node:
    parser.take(opening)
    inner = parser.inside(opening, parser.expression)
    parser.expect(closing)
    return inner


def _norm(parser: Parser, bars: str) -> Node:
    inner = _between(parser, bars, bars)
    if parser.match(r"_\{?∞\}?"):
        return node("amax", node("abs", inner), NONE, ZERO)
    order = parser.group() if not parser.match(r"_(F|\{F\})") and parser.take("_") else TWO
    return node("norm", inner, order, NONE, ZERO)


def matrix(rows: list[list[Node]]) -> Node:
    return node("list", *(node("list", *row) for row in rows if row))


def _environment(parser: Parser, kind: str) -> Node:
    if kind == "array":
        parser.match(r"\{[lcr| ]*\}")
    elif not kind.endswith(("matrix", "cases")):
        parser.fail(f"The {kind} environment cannot be read")
    rows: list[list[Node]] = []
    while not parser.match(rf"\\end\s*\{{{kind}\}}"):
        if kind.endswith("cases"):
            value = parser.condition()
            parser.match(r",?\s*&?")
            otherwise = parser.take_keyword("otherwise", "else")
            parser.take_keyword("if", "for", "when")
            rows.append([ONE if otherwise else parser.condition(), value])
            parser.take(",", ".", ";")
        else:
            rows.append([parser.expression()])
            while parser.take("&"):
                rows[-1].append(parser.expression())
        if not parser.take("\\\\") and not parser.sees("\\end"):
            parser.fail("Expected \\\\ or \\end")
    if not rows:
        parser.fail(f"The {kind} is empty")
    if kind.endswith("cases"):
        tree = UNDEFINED
        for holds, value in reversed(rows):
            tree = value if holds is ONE else node("where", holds, value, tree)
        return tree
    if kind == "vmatrix":
        return node("det", matrix(rows))
    is_column = all(len(row) == 1 for row in rows)
    return node("list", *(row[0] for row in rows)) if is_column else matrix(rows)


def leibniz(parser: Parser, *, braces: bool = False) -> Node | None:
    """dL/dw, ∂p_i/∂z_j and d/dw (...), also as the arguments of \\frac."""
    start = parser.at
    parser.take("{" if braces else "")
    is_sign = parser.sees("∂") or (parser.sees("d") and parser.word()[0] in ("", "d"))
    parser.at = start
    if not is_sign:
        return None

    def read() -> Node | None:
        parser.take("{" if braces else "")
        parser.take("∂", "d")
        top = None if parser.sees("}", "/") else parser.power()
        if not parser.match(r"\}\s*\{\s*[∂d]" if braces else r"/\s*[∂d]"):
            return None
        word, declared = parser.word()
        if not declared:
            return None
        by = run_on_subscript(parser, name(word))
        if parser.sees("_", "[") and parser.products.rank(by):
            by = subscript(parser, by) if parser.sees("_") else index(parser, by)
        if braces:
            parser.expect("}")
        return node("diff", top or parser.run(parser.power()), by)

    return _attempt(parser, read)


def index(parser: Parser, array: Node) -> Node:
    """numpy's p[0], W[1:, k] and p[:, None], unless the bracket is a factor: A^T[P - Y]."""
    parser.take("[")
    parts = [parser.inside("(", lambda: _index_part(parser))]
    while parser.take(","):
        parts.append(parser.inside("(", lambda: _index_part(parser)))
    parser.expect("]")
    if any(parser.model.is_condition(part) for part in parts):
        raise MathsError("A mask cannot be a position. Multiply by it, as in sum(x * (x > 0)).")
    is_entry = len(parts) == 1 and parts[0].op != "slice" and not parser.products.rank(parts[0])
    tree = node("index", parser.products.unrowed(array) if is_entry else array, *parts)
    if len(parts) == 1 and parser.products.rank(parts[0]) and parser.products.shape(tree) is None:
        return parser.products.side_by_side(array, parts[0])
    return tree


def _index_part(parser: Parser) -> Node:
    if parser.take("None", "np.newaxis"):
        return NONE
    ends = [NONE if parser.sees(":") else parser.expression()]
    while len(ends) < 3 and parser.take(":"):
        ends.append(NONE if parser.sees(":", ",", "]") else parser.expression())
    return ends[0] if len(ends) == 1 else node("slice", *[*ends, NONE][:3])


def subscript(parser: Parser, array: Node) -> Node:
    rank = parser.products.rank(array)
    if not rank:
        if array.op == "name":
            parser.unknown()
        parser.fail("A single number has no entries")
    parser.take("_")
    return _entry(parser, array, _positions(parser, rank))


def superscript(parser: Parser, array: Node) -> Node | None:
    """After the ^ of x^{(i)}, the i-th example. None where it is a power."""
    found = re.match(r"(\{?)\(([a-z])\)", parser.text[parser.at :])
    if not found or not (
        found[2] in parser.positions or (found[1] and found[2] not in parser.names)
    ):
        return None
    if bool(found[1]) == parser.other_way("example", conventional=not (found[1] and parser.strict)):
        return None
    if found[2] not in parser.positions:
        raise UnboundIndexError(found[2])
    position = parser.group()
    if array.op == "subscript":  # X_j^{(i)} is feature j of example i
        return array.with_args(array.args[0], position, *array.args[1:])
    return _entry(parser, array, [position])


def numbered_name(parser: Parser) -> Node | None:
    """z_k, where z_1, z_2, ... are declared one by one."""
    found = re.match(r"([A-Za-z]+)_\{?([a-z])\b", parser.text[parser.at : parser.at + 80])
    if not found or {found[1], f"{found[1]}_{found[2]}"} & set(parser.names):
        return None
    members: list[Node] = []
    while member := {f"{found[1]}{join}{len(members) + 1}" for join in ("", "_")} & set(
        parser.names
    ):
        members.append(name(min(member)))
    if not members:
        return None
    parser.at += len(found[1])
    return subscript(parser, node("list", *members))


def run_on_subscript(parser: Parser, declared: Node) -> Node:
    """p1 and pj, with the underscore left out."""
    after = parser.text[parser.at : parser.at + 1]
    if after.isdigit() or after in parser.positions:
        rank = parser.products.rank(declared)
        start = parser.at
        is_position = after.isdigit() or parser.word()[0] == after
        parser.at = start
        if rank and is_position:
            return _entry(parser, declared, _positions(parser, rank))
        if after.isdigit():
            parser.unknown()
    return declared


def _entry(parser: Parser, array: Node, positions: list[Node]) -> Node:
    if ZERO in positions:
        raise MathsError("Subscripts count from 1: the first entry is x_1, or x[0].")
    return node("subscript", array if positions[1:] else parser.products.unrowed(array), *positions)


def _positions(parser: Parser, rank: int) -> list[Node]:
    braced = parser.match(r"\{(?=[\w\s]+\})")
    if not braced and (opening := parser.take("{", "(")):
        found = [parser.inside("(", parser.expression)]
        while parser.take(","):
            found.append(parser.inside("(", parser.expression))
        parser.expect("}" if opening == "{" else ")")
        return found
    found = []
    while len(found) < rank:
        start = parser.at
        if found and not braced and parser.spaced():
            break
        if digits := parser.match("[0-9]{1,9}" if rank == 1 else "[0-9]"):
            found.append(number(int(digits[0])))
            continue
        position = parser.take(*sorted(parser.positions, key=len, reverse=True))
        word, declared = (position, True) if position else parser.word()
        if not declared or (found and not braced and word not in parser.positions):
            parser.at = start
            break
        found.append(name(word))
    if not found:
        letter = parser.peek()
        if letter.isalpha():
            raise UnboundIndexError(letter)
        parser.fail("Expected a subscript")
    if braced:
        parser.expect("}")
    return found


def two_positions(parser: Parser) -> list[Node]:
    """The subscripts of a Kronecker delta."""
    parser.take("_")
    found = _positions(parser, 2)
    if len(found) == 1 and parser.take("^"):
        found += _positions(parser, 1)
    if len(found) != 2:
        parser.fail("The Kronecker delta needs two indices")
    return found


def identity(parser: Parser) -> Node | None:
    """I_C, I_{ij}, or the indicator I[i = j]. None for a bare I."""
    if re.match(BREAK + r"?_?[\[({][^\])}]*[=<>]", parser.text[parser.at :]):
        parser.take("_")
        return parser.group()
    if parser.take("_"):
        found = _positions(parser, 2)
        return node("eye" if len(found) == 1 else "delta", *found)
    return None
