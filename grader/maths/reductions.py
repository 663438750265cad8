"""Products, means and extremes over an index. Each reduces the vector of a sum's `terms`."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext
from typing import TYPE_CHECKING

from grader.maths.scanner import INFINITY, UnboundIndexError
from grader.maths.sums import binding_any, bound, generator, has_subscript, series
from grader.maths.tree import NONE, ONE, MathsError, Node, node

if TYPE_CHECKING:
    from grader.maths.parser import Parser

# Each function, and the term that changes nothing, if it has one.
REDUCTIONS: dict[str, Node | None] = {
    **dict.fromkeys(("mean", "var", "std", "argmax", "argmin")),
    "prod": ONE,
    "max": -INFINITY,
    "amax": -INFINITY,
    "min": INFINITY,
    "amin": INFINITY,
}


def reduction(
    parser: Parser,
    function: str,
    call: Callable[[], Node],
    apply: Callable[[Node], Node],
    *,
    on_paper: bool,
) -> Node:
    """`call` reads the function as numpy has it, and `apply` gives it one argument."""
    skipped = REDUCTIONS[function]
    term, start = _Term(parser), parser.at
    if skipped and parser.take("_"):
        return term.followed(apply(_terms(parser, series(parser, skipped, term.read_for))))
    if total := generator(parser, skipped):
        return apply(_terms(parser, total))
    if on_paper and function == "prod":
        tree, letter = _read_with_index(parser, function, lambda: apply(term.read()))
        if letter:
            return term.followed(_over(tree, term.trimmed(tree.args[0], letter), letter))
        parser.at = start
        parser.count_attempt()
    tree, letter = _read_with_index(parser, function, call)
    return _over(tree, tree.args[0], letter) if letter else tree


class _Term:
    """What follows ∏ or max. Unlike a sum, it matters whether the last factors are inside."""

    def __init__(self, parser: Parser) -> None:
        self.parser, self.first = parser, NONE
        self.outside: list[Node] = []

    def read(self) -> Node:
        self.first = self.parser.signed()
        return self.parser.term(self.first)

    def trimmed(self, term: Node, letter: str) -> Node:
        while (
            term is not self.first
            and term.op in ("times", "div")
            and letter not in term.args[1].names
            and not self.parser.other_way("last factors", conventional=True)
        ):
            self.outside.insert(0, term)
            term = term.args[0]
        return term

    def read_for(self, letter: str) -> Node:
        return self.trimmed(self.read(), letter)

    def followed(self, tree: Node) -> Node:
        for product in self.outside:
            tree = product.with_arg(0, tree)
        return tree


def _read_with_index(parser: Parser, function: str, read: Callable[[], Node]) -> tuple[Node, str]:
    tree, unbound = binding_any(parser, read)
    with bound(parser, unbound) if unbound else nullcontext():
        letter = _index_of(parser, function, tree)
    if unbound and not letter:  # as in max(0, x_k), which is for a sum further out to bind
        raise UnboundIndexError(unbound)
    return tree, letter


def _over(tree: Node, body: Node, letter: str) -> Node:
    return tree.with_arg(0, node("terms", node("series", body, NONE, NONE, text=letter)))


def _terms(parser: Parser, total: Node) -> Node:
    if parser.products.shape(total):
        raise MathsError("Each term must be a single number here. For arrays, use axis=.")
    return node("terms", total)


def _index_of(parser: Parser, function: str, tree: Node) -> str:
    """The mean of x_i runs over i, since nobody takes the mean of one entry."""
    free = sorted(tree.names & parser.positions)
    if not free or tree.op not in REDUCTIONS or parser.products.rank(tree.args[0]):
        return ""
    if not has_subscript(tree):  # inside a loop, x[k] is what Python makes of it
        free = [k for k in free if k in parser.model.indices and parser.names.count(k) == 1]
    if len(free) > 1:
        raise MathsError(f"Say whether {function} runs over {free[0]} or over {free[1]}.")
    return free[0] if free else ""
