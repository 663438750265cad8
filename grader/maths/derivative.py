"""The chain rule. It composes local slopes into a backward pass that is itself a tree."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from grader.maths.operations import OPERATIONS, data_args
from grader.maths.tree import (
    KINK,
    NONE,
    ONE,
    TWO,
    ZERO,
    MathsError,
    Node,
    name,
    node,
    substitute,
    walk,
)  # fmt: skip

if TYPE_CHECKING:
    from grader.maths.model import Model

SEED = name("·seed")


def derivative(model: Model, top: Node, by: Node) -> Node:
    """The derivative of `top` by a name or an entry of one, shaped top.shape + by.shape."""
    if by.op == "index" and by.args[0].op == "name":
        whole = [node("slice", NONE, NONE, NONE)] * len(model.shape(top))
        return node("index", derivative(model, top, by.args[0]), *whole, *by.args[1:])
    if by.op != "name":
        raise MathsError("Differentiate by a name, or by one entry of a name. Name it in define.")
    shape = model.shape(top)
    if not shape:
        return _Backward(model, by).through(top, ONE)
    # One backward pass for each entry of `top`.
    with model.binding(SEED.text, model.probed(node("fit", ONE, top))):
        return node("jacobian", _Backward(model, by).through(top, SEED), top, text=SEED.text)


class _Backward:
    def __init__(self, model: Model, by: Node) -> None:
        self.model, self.by = model, by
        # The names through which `by` acts.
        self.active = {by.text}
        for defined, tree in model.definitions.items():
            if tree.names & self.active:
                self.active.add(defined)

    def through(self, top: Node, seed: Node) -> Node:
        gradients = self._to_names(top, seed, None)
        for defined in reversed(self.model.definitions):
            if defined in gradients and defined != self.by.text:
                tree, gradient = self.model.definitions[defined], gradients.pop(defined)
                for used, part in self._to_names(tree, gradient, name(defined)).items():
                    gradients[used] = gradients[used] + part if used in gradients else part
        return gradients.get(self.by.text) or node("fit", ZERO, self.by)

    def _to_names(self, root: Node, seed: Node, known_as: Node | None) -> dict[str, Node]:
        """Carry a gradient from the top of one definition to the names in it."""
        gradients = {root: seed}
        for tree in reversed(walk(root)):
            if tree not in gradients or not tree.names & self.active:
                continue
            # Written through the name, a slope follows a student's own value for that name.
            out = known_as if tree is root and known_as else tree
            for arg, part in self._to_args(tree, out, gradients[tree]):
                gradients[arg] = gradients[arg] + part if arg in gradients else part
        return {tree.text: part for tree, part in gradients.items() if tree.op == "name"}

    def _to_args(self, tree: Node, out: Node, g: Node) -> list[tuple[Node, Node]]:
        if tree.op == "jacobian":
            raise MathsError("A Jacobian cannot be differentiated again. Take one of its rows.")
        if tree.op == "summation":
            with self.model.binding(tree.text, self.model.probed(tree.args[1])):
                parts = self._to_names(tree.args[0], g, None)
            return [(name(used), tree.with_arg(0, part)) for used, part in parts.items()]
        if not tree.args or OPERATIONS[tree.op].kind in ("jump", "count", "shape"):
            return []
        return [
            (arg, self._to_arg(tree, at, out, g))
            for at, arg in enumerate(data_args(tree))
            if arg.names & self.active and (tree.op, at) != ("where", 0)
        ]

    def _to_arg(self, tree: Node, at: int, out: Node, g: Node) -> Node:
        operation = OPERATIONS[tree.op]
        if operation.kind == "move":
            return node("back", g, *tree.args, text=f"{tree.op} {at}")
        if operation.kind == "array":
            if tree.op == "matmul":
                return _matmul(self.model, tree, at, g)
            if tree.op not in _ARRAY_RULES:
                raise MathsError(f"{tree.op} cannot be differentiated.")
            return _ARRAY_RULES[tree.op](tree, at, out, g)
        if tree.op == "where":
            part = node("where", tree.args[0], *((g, ZERO) if at == 1 else (ZERO, g)))
        elif operation.kind == "kinked":
            part = _chain(g, _kinked_slope(tree, at))
        else:
            letters = dict(zip(map(name, "ab"), tree.args, strict=False))
            slope = substitute(self.model.slope(tree, at), {**letters, name("out"): out})
            part = _chain(g, slope)
        arg = tree.args[at]
        return part if self.model.shape(part) == self.model.shape(arg) else node("fit", part, arg)


def _chain(g: Node, slope: Node) -> Node:
    if slope is ONE or g is ONE:
        return g if slope is ONE else slope
    return -g if slope is -ONE else node("chain", g, slope)


def _kinked_slope(tree: Node, at: int) -> Node:
    if tree.op == "abs":
        return TWO * node("heaviside", tree.args[0], KINK) - ONE
    a, b = tree.args
    above = node("heaviside", a if b is ZERO else a - b, KINK)
    return above if (tree.op == "maximum") == (at == 0) else ONE - above


def _matmul(model: Model, tree: Node, at: int, g: Node) -> Node:
    a, b = tree.args
    match len(model.shape(a)), len(model.shape(b)), at:
        case 1, 1, _:
            return _chain(g, tree.args[1 - at])
        case 2, 1, 0:
            return node("outer", g, b)
        case 1, 2, 0:
            return b @ g
        case 1, 2, 1:
            return node("outer", a, g)
        case 2, 2, 0:
            return g @ node("transpose", b)
        case 2, 1 | 2, 1:
            return node("transpose", a) @ g
    raise MathsError("Only products of vectors and matrices can be differentiated.")


def _spread(tree: Node, g: Node) -> Node:
    return node("spread", g, *tree.args)


def _extreme(tree: Node, at: int, out: Node, g: Node) -> Node:
    """The gradient goes to the largest (or smallest) entry. A tie is a kink."""
    wins = node("eq", tree.args[0], _spread(tree, out))
    alone = node("eq", node("sum", wins, tree.args[1], ONE), ONE)
    return _chain(_spread(tree, g), wins * node("where", alone, ONE, KINK))


def _product(tree: Node, at: int, out: Node, g: Node) -> Node:
    """The product of the other entries, which a division cannot give where this one is 0."""
    a, axis, _ = tree.args
    is_zero = node("eq", a, ZERO)
    alone = node("eq", node("sum", is_zero, axis, ONE), ONE)
    others = alone * node("prod", a + is_zero, axis, ONE)
    return _chain(_spread(tree, g), node("where", is_zero, others, _spread(tree, out) / a))


def _softmax(tree: Node, at: int, out: Node, g: Node) -> Node:
    return node("chain", g - node("sum", g * out, tree.args[1], ONE), out)


def _cumsum(tree: Node, at: int, out: Node, g: Node) -> Node:
    axis = tree.args[1]
    return node("flip", node("cumsum", node("flip", g, axis), axis), axis)


def _outer(tree: Node, at: int, out: Node, g: Node) -> Node:
    a, b = (node("flatten", arg) for arg in tree.args)
    return node("reshape", a @ g if at else g @ b, node("shape", tree.args[at]))


def _back(tree: Node, at: int, out: Node, g: Node) -> Node:
    op, position = tree.text.split()
    moved = node(op, *tree.args[1:])
    for place, arg in enumerate(data_args(moved)):
        moved = moved.with_arg(place, g if place == int(position) else node("fit", ZERO, arg))
    return moved


def _transposed(tree: Node) -> Node:
    return node("transpose", tree)


_ARRAY_RULES: dict[str, Callable[[Node, int, Node, Node], Node]] = {
    "sum": lambda tree, at, out, g: _spread(tree, g),
    "mean": lambda tree, at, out, g: _spread(tree, g) / node("size", *tree.args[:2]),
    "prod": _product,
    "amax": _extreme,
    "amin": _extreme,
    "cumsum": _cumsum,
    "softmax": _softmax,
    "logsumexp": lambda tree, at, out, g: _chain(_spread(tree, g), node("softmax", *tree.args[:2])),
    "outer": _outer,
    "inv": lambda tree, at, out, g: -(_transposed(out) @ g @ _transposed(out)),
    "det": lambda tree, at, out, g: _chain(g, out * _transposed(node("inv", tree.args[0]))),
    "fit": lambda tree, at, out, g: node("fit", g, tree.args[0]),
    "spread": lambda tree, at, out, g: node("sum", g, *tree.args[2:]),
    "back": _back,
}
