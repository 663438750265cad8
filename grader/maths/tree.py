"""Expression trees. Equal trees are one object, so comparing and memoising cost nothing."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from weakref import WeakValueDictionary

# Operations whose `text` is a name that only their first argument can see.
BINDERS = frozenset({"summation", "series", "jacobian"})
ORDERINGS = ("lt", "le", "gt", "ge")
COMPARISONS = ("eq", "ne", *ORDERINGS)
TOO_MUCH_WORK = "This takes too much work to evaluate. Write it more simply."
Flat = list[tuple[str, str, list[int]]]


class MathsError(Exception):
    """An expression cannot be read or evaluated. The message is for whoever typed it."""


class ShapeError(MathsError):
    """The shapes in an expression do not fit together."""


class PositionError(ShapeError):
    """An array has no entry at some position."""


class LimitError(MathsError):
    """An expression is past a stated limit."""


class Node:
    """Make one with `node`, `name` or `number`, never directly."""

    __slots__ = ("__weakref__", "args", "depth", "names", "op", "text")

    def __init__(self, op: str, args: tuple[Node, ...], text: str) -> None:
        self.op, self.args, self.text = op, args, text
        names = frozenset((text,) if op == "name" else ())
        depth = 0
        for arg in args:
            own = arg.names - {text} if op in BINDERS and arg is args[0] else arg.names
            # Sharing a set, where it will do, saves most of the cost of a node.
            if not own <= names:
                names = own if names <= own else names | own
            if arg.depth >= depth:
                depth = arg.depth + 1
        self.names: frozenset[str] = names
        self.depth: int = depth

    def __repr__(self) -> str:
        return f"{self.op}{self.args}" if self.args else self.text or self.op

    def __add__(self, other: Node) -> Node:
        return node("add", self, other)

    def __sub__(self, other: Node) -> Node:
        return node("sub", self, other)

    def __mul__(self, other: Node) -> Node:
        return node("mul", self, other)

    def __truediv__(self, other: Node) -> Node:
        return node("div", self, other)

    def __pow__(self, other: Node) -> Node:
        return node("pow", self, other)

    def __matmul__(self, other: Node) -> Node:
        return node("matmul", self, other)

    def __neg__(self) -> Node:
        return node("neg", self)

    def with_args(self, *args: Node) -> Node:
        return self if args == self.args else node(self.op, *args, text=self.text)

    def with_arg(self, position: int, arg: Node) -> Node:
        return self.with_args(*self.args[:position], arg, *self.args[position + 1 :])


_NODES: WeakValueDictionary[tuple[str, tuple[Node, ...], str], Node] = WeakValueDictionary()


def node(op: str, *args: Node, text: str = "") -> Node:
    identity = (op, args, text)
    found = _NODES.get(identity)
    if found is None:
        found = _NODES[identity] = Node(op, args, text)
    return found


def name(text: str) -> Node:
    return node("name", text=text)


def number(value: str | float) -> Node:
    """A number keeps its decimal text, so that 0.1 is exact at any precision."""
    return node("number", text=str(value))


ZERO, ONE, TWO, LAST = number(0), number(1), number(2), number(-1)
NONE, UNDEFINED = node("none"), node("undefined")
# The slope that a derivative takes exactly at a kink, from 0 (left) to 1 (right).
KINK = name("·kink")


def walk(root: Node, definitions: Mapping[str, Node] | None = None) -> list[Node]:
    """Each distinct node once, arguments first, and through `definitions` if given."""
    order: dict[Node, None] = {}

    def visit(current: Node) -> None:
        if definitions and current.op == "name" and current.text in definitions:
            below: tuple[Node, ...] = (definitions[current.text],)
        else:
            below = current.args
        for arg in below:
            if arg not in order:
                visit(arg)
        order[current] = None

    visit(root)
    return list(order)


def rewrite(root: Node, change: Callable[[Node], Node]) -> Node:
    """Apply `change` to every node, from the leaves up."""
    done: dict[Node, Node] = {}
    for current in walk(root):
        done[current] = change(current.with_args(*[done[arg] for arg in current.args]))
    return done[root]


def substitute(root: Node, replacements: Mapping[Node, Node]) -> Node:
    return rewrite(root, lambda current: replacements.get(current, current))


def flatten(root: Node) -> Flat:
    order = walk(root)
    position = {current: place for place, current in enumerate(order)}
    return [(each.op, each.text, [position[arg] for arg in each.args]) for each in order]


def unflatten(flat: Flat) -> Node:
    made: list[Node] = []
    for op, text, args in flat:
        made.append(node(op, *[made[place] for place in args], text=text))
    return made[-1]
