"""The one table of operations.

Each row computes with `m`, an arithmetic: float64, mpmath or sympy. So one definition gives the
fast value, the precise value and, for smooth operations, the derivative.
"""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from grader.maths import arrays
from grader.maths.arrays import Value, dimensions, reduction, whole
from grader.maths.tree import LAST, NONE, ONE, TWO, ZERO, Node, name, node, number

Kind = Literal[
    "smooth",  # entry by entry; sympy derives its slope
    "kinked",  # entry by entry, picks one of its arguments
    "jump",  # entry by entry, piecewise constant
    "array",  # has its own rule in derivative.py
    "move",  # rearranges entries
    "count",  # piecewise constant, on whole arrays
    "shape",  # reads only shapes and sizes
    "short",  # shorthand for other operations; `compute` builds a tree
]
Parameters = dict[str, Node | None]


class Operation(NamedTuple):
    kind: Kind
    compute: Callable[..., Value]
    # Names and defaults. "*" takes any number; none at all means that it cannot be typed.
    parameters: Parameters
    # How many leading arguments hold data. The rest are axes, sizes or arrays read for shape.
    data: int | None = None

    @property
    def entrywise(self) -> bool:
        return self.kind in ("smooth", "kinked", "jump")


A: Parameters = {"a": None}
AB: Parameters = {"a": None, "b": None}
MANY: Parameters = {"*": None}
ALONG: Parameters = {"a": None, "axis": NONE, "keepdims": ZERO}
SPREAD: Parameters = {"a": None, "axis": NONE, "ddof": ZERO, "keepdims": ZERO}
ROWS: Parameters = {"a": None, "axis": LAST}
INNER: Parameters = {}


def _library(function: str) -> Operation:
    return Operation("smooth", lambda m, a: getattr(m, function)(a), A)


def _reciprocal(function: str) -> Operation:
    return Operation("smooth", lambda m, a: 1 / getattr(m, function)(a), A)


def _of_reciprocal(function: str) -> Operation:
    return Operation("smooth", lambda m, a: getattr(m, function)(1 / a), A)


def _test(holds: Callable[[Value], Value]) -> Operation:
    return Operation("jump", lambda m, a, b: m.truth(holds(m.order(a, b))), INNER)


def _short(build: Callable[..., Node], parameters: Parameters = A) -> Operation:
    return Operation("short", build, parameters)


def _log(a: Node, base: Node) -> Node:
    return node("ln", a) if base is NONE else node("ln", a) / node("ln", base)


def _variance(a: Node, axis: Node, ddof: Node, keep: Node) -> Node:
    squares = (a - node("mean", a, axis, ONE)) ** TWO
    if ddof is ZERO:
        return node("mean", squares, axis, keep)
    return node("sum", squares, axis, keep) / (node("size", a, axis) - ddof)


def _norm(a: Node, order: Node, axis: Node, keep: Node) -> Node:
    if order in (NONE, TWO):
        return node("sqrt", node("sum", a**TWO, axis, keep))
    if order.op == "number" and float(order.text) == np.inf:
        return node("amax", node("abs", a), axis, keep)
    return node("sum", node("abs", a) ** order, axis, keep) ** (ONE / order)


def _back(m: Value, op: str, at: int, gradient: Value, *args: Value) -> Value:
    operation = OPERATIONS[op]
    data = len(args) if operation.data is None else operation.data
    blanks = [*(np.zeros(np.shape(arg), int) for arg in args[:data]), *args[data:]]
    return arrays.move_back(m, operation.compute, gradient, blanks, at)


LIBRARY = "exp sqrt sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh erf".split()

OPERATIONS: dict[str, Operation] = {
    "add": Operation("smooth", lambda m, a, b: a + b, AB),
    "sub": Operation("smooth", lambda m, a, b: a - b, AB),
    "mul": Operation("smooth", lambda m, a, b: a * b, AB),
    "div": Operation("smooth", lambda m, a, b: a / b, AB),
    "pow": Operation("smooth", lambda m, a, b: m.power(a, b), AB),
    "neg": Operation("smooth", lambda m, a: -a, INNER),
    # A product made by the chain rule: the gradient so far, times a local slope.
    "chain": Operation("smooth", lambda m, a, b: a * b, INNER),
    **{function: _library(function) for function in LIBRARY},
    "ln": _library("log"),
    **{f"{new}{h}": _reciprocal(f"{old}{h}") for h in ("", "h")
       for new, old in (("sec", "cos"), ("csc", "sin"), ("cot", "tan"))},
    **{f"a{new}{h}": _of_reciprocal(f"a{old}{h}") for h in ("", "h")
       for new, old in (("sec", "cos"), ("csc", "sin"), ("cot", "tan"))},
    "sigmoid": Operation("smooth", lambda m, a: 1 / (1 + m.exp(-a)), A),
    "factorial": Operation("jump", lambda m, a: m.factorial(a), A),
    "abs": Operation("kinked", lambda m, a: abs(a), A),
    "maximum": Operation("kinked", lambda m, a, b: m.where(m.order(a, b), b, a, a), AB),
    "minimum": Operation("kinked", lambda m, a, b: m.where(m.order(a, b), a, a, b), AB),
    "where": Operation(
        "kinked", lambda m, c, a, b: m.where(m.order(c, 0), a, b, a), {"condition": None, **AB}
    ),
    "sign": Operation("jump", lambda m, a: m.order(a, 0), A),
    "heaviside": Operation(
        "jump", lambda m, a, at_0: m.where(m.order(a, 0), 0, at_0, 1), {**A, "at_zero": ONE}
    ),
    "floor": Operation("jump", lambda m, a: m.floor(a), A),
    "lt": _test(lambda order: order < 0),
    "le": _test(lambda order: order <= 0),
    "gt": _test(lambda order: order > 0),
    "ge": _test(lambda order: order >= 0),
    "eq": _test(lambda order: order == 0),
    "ne": _test(lambda order: order != 0),
    "sum": Operation("array", reduction(np.sum), ALONG, 1),
    "mean": Operation("array", arrays.mean, ALONG, 1),
    "prod": Operation("array", reduction(np.prod), ALONG, 1),
    "amax": Operation("array", reduction(np.max), ALONG, 1),
    "amin": Operation("array", reduction(np.min), ALONG, 1),
    "cumsum": Operation("array", lambda m, a, axis: np.cumsum(a, whole(axis)), ROWS, 1),
    "softmax": Operation("array", arrays.softmax, ROWS, 1),
    "logsumexp": Operation("array", arrays.logsumexp, ALONG, 1),
    "matmul": Operation("array", lambda m, a, b: np.matmul(a, b), AB),
    "outer": Operation("array", lambda m, a, b: np.outer(a, b), AB),
    "inv": Operation("array", lambda m, a: m.inverse(a), A),
    "det": Operation("array", lambda m, a: m.determinant(a), A),
    "fit": Operation("array", lambda m, g, like: arrays.fit(g, like), INNER, 1),
    "spread": Operation("array", lambda m, *args: arrays.spread(*args), INNER, 1),
    "back": Operation("array", _back, INNER, 1),
    "list": Operation("move", lambda m, *rows: np.stack(rows), INNER),
    "index": Operation("move", lambda m, a, *at: np.asarray(a)[tuple(map(whole, at))], INNER, 1),
    "take": Operation("move", lambda m, a, at: np.take_along_axis(a, whole(at), -1), INNER, 1),
    "transpose": Operation("move", lambda m, a: np.transpose(a)[()], A),
    "row": Operation("move", lambda m, a: np.reshape(a, (1, -1)), INNER),
    "diag": Operation("move", lambda m, a: np.diag(a), A),
    "flatten": Operation("move", lambda m, a: np.ravel(a), A),
    "flip": Operation("move", lambda m, a, axis: np.flip(a, whole(axis)), {**A, "axis": NONE}, 1),
    "reshape": Operation("move", lambda m, a, *sizes: np.reshape(a, dimensions(*sizes)), MANY, 1),
    "hstack": Operation("move", lambda m, *parts: np.hstack(parts), MANY),
    "vstack": Operation("move", lambda m, *parts: np.vstack(parts), MANY),
    "pad": Operation("move", lambda m, a, width: arrays.pad(a, width), {**A, "width": None}, 1),
    "windows": Operation("move", lambda m, *args: arrays.windows(*args), INNER, 1),
    "argmax": Operation("count", reduction(np.argmax), ALONG, 1),
    "argmin": Operation("count", reduction(np.argmin), ALONG, 1),
    "argsort": Operation("count", lambda m, a: np.argsort(a, kind="stable"), A),
    "size": Operation("shape", lambda m, *args: arrays.count(*args), {**A, "axis": NONE}, 0),
    "shape": Operation("shape", lambda m, a: np.array(np.shape(a)), A, 0),
    "ones": Operation("shape", lambda m, *sizes: np.ones(dimensions(*sizes)), MANY, 0),
    "zeros": Operation("shape", lambda m, *sizes: np.zeros(dimensions(*sizes)), MANY, 0),
    "eye": Operation("shape", lambda m, n: np.eye(dimensions(n, n)[0]), A, 0),
    "arange": Operation("shape", lambda m, n: np.arange(*dimensions(n)), A, 0),
    "slice": Operation("shape", lambda m, *ends: slice(*map(whole, ends)), INNER, 0),
    "position": Operation("shape", lambda m, a: arrays.position(a), INNER, 0),
    "none": Operation("shape", lambda m: None, INNER, 0),
    "undefined": Operation("shape", lambda m: np.nan, INNER, 0),
    "pi": Operation("smooth", lambda m: +m.pi, INNER),
    "e": _short(lambda: node("exp", ONE), INNER),
    "times": _short(lambda a, b: a * b, INNER),
    "subscript": _short(lambda a, *at: node("index", a, *map(_from_one, at)), INNER),
    # A position, counted from 1.
    "ordinal": _short(lambda a: a + ONE, INNER),
    "terms": _short(lambda total: _terms(total), INNER),
    "log": _short(_log, {**A, "base": NONE}),
    "log2": _short(lambda a: _log(a, TWO)),
    "log10": _short(lambda a: _log(a, number(10))),
    "log1p": _short(lambda a: node("ln", ONE + a)),
    "expm1": _short(lambda a: node("exp", a) - ONE),
    "logaddexp": _short(lambda a, b: node("ln", node("exp", a) + node("exp", b)), AB),
    "hypot": _short(lambda a, b: node("sqrt", a**TWO + b**TWO), AB),
    "radians": _short(lambda a: a * node("pi") / number(180)),
    "degrees": _short(lambda a: a * number(180) / node("pi")),
    "atan2": _short(lambda y, x: _angle(y, x), AB),
    "round": _short(lambda a: _nearest(a)),
    "square": _short(lambda a: a**TWO),
    "root": _short(lambda a, n: _root(a, n), AB),
    "cbrt": _short(lambda a: _root(a, number(3))),
    "erfc": _short(lambda a: ONE - node("erf", a)),
    "ceil": _short(lambda a: -node("floor", -a)),
    "mod": _short(lambda a, b: a - b * node("floor", a / b), AB),
    "comb": _short(
        lambda n, k: node("factorial", n) / (node("factorial", k) * node("factorial", n - k)), AB
    ),
    "logit": _short(lambda a: node("ln", a / (ONE - a))),
    "softplus": _short(lambda a: node("ln", ONE + node("exp", a))),
    "relu": _short(lambda a: node("maximum", a, ZERO)),
    "leaky_relu": _short(
        lambda a, slope: node("maximum", a, ZERO) + slope * node("minimum", a, ZERO),
        {**A, "slope": number("0.01")},
    ),
    "elu": _short(
        lambda a, alpha: node("relu", a) + alpha * node("expm1", node("minimum", a, ZERO)),
        {**A, "alpha": ONE},
    ),
    "silu": _short(lambda a: a * node("sigmoid", a)),
    "gelu": _short(lambda a: a * (ONE + node("erf", a / node("sqrt", TWO))) / TWO),
    "clip": _short(
        lambda a, low, high: _bounded("minimum", _bounded("maximum", a, low), high),
        {**A, "low": None, "high": None},
    ),
    "delta": _short(lambda a, b: node("eq", a, b), AB),
    "not": _short(lambda a: node("eq", a, ZERO), INNER),
    "and": _short(lambda a, b: node("ne", a, ZERO) * node("ne", b, ZERO), INNER),
    "or": _short(lambda a, b: node("not", node("and", node("not", a), node("not", b))), INNER),
    "float": _short(lambda a: a),
    "len": _short(lambda a: node("size", a, ZERO)),
    "ones_like": _short(lambda a: node("fit", ONE, a)),
    "zeros_like": _short(lambda a: node("fit", ZERO, a)),
    "one_hot": _short(lambda a, n: node("index", node("eye", n), a), AB),
    "sort": _short(lambda a: node("take", a, node("argsort", a))),
    "diagflat": _short(lambda a: node("diag", node("flatten", a))),
    "var": _short(_variance, SPREAD),
    "std": _short(lambda *args: node("sqrt", _variance(*args)), SPREAD),
    "norm": _short(_norm, {**A, "ord": NONE, "axis": NONE, "keepdims": ZERO}),
    "trace": _short(lambda a: node("sum", node("diag", a), NONE, ZERO)),
    "solve": _short(lambda a, b: node("inv", a) @ b, AB),
    "log_softmax": _short(lambda a, axis: a - node("logsumexp", a, axis, ONE), ROWS),
    "correlate": _short(
        lambda a, k, stride: node(
            "sum", node("windows", a, k, stride) * node("flatten", k), LAST, ZERO
        ),
        {**A, "kernel": None, "stride": ONE},
    ),
}  # fmt: skip

# Other spellings of the same operations.
ALIASES = {
    **{f"arc{f[1:]}": f for f in OPERATIONS if re.match("a(sin|cos|tan|sec|csc|cot)", f)},
    "arsinh": "asinh", "arcosh": "acosh", "artanh": "atanh", "cosec": "csc", "cosech": "csch",
    "sigma": "sigmoid", "sig": "sigmoid", "expit": "sigmoid", "logistic": "sigmoid",
    "swish": "silu", "sgn": "sign", "step": "heaviside", "fabs": "abs", "absolute": "abs",
    "power": "pow", "multiply": "mul", "divide": "div", "subtract": "sub", "binom": "comb",
    "choose": "comb", "ncr": "comb",
    "tr": "trace", "identity": "eye", "ravel": "flatten", "average": "mean",
    "kronecker": "delta", "kroneckerdelta": "delta", "array": "float", "asarray": "float",
    "matrix": "float", "deg2rad": "radians", "rad2deg": "degrees", "rint": "round",
    "int": "floor", "indicator": "float",
}  # fmt: skip


def _from_one(subscript: Node) -> Node:
    if subscript.op == "add" and subscript.args[0].op == "name" and subscript.args[1] is ONE:
        return subscript.args[0]
    return subscript - ONE if subscript.op == "number" else node("position", subscript - ONE)


def _terms(total: Node) -> Node:
    """A sum's terms as a vector: each is added in its own place."""
    body, first, stop = total.args
    places = node("arange", node("maximum", stop - first, ZERO)) + first
    return total.with_arg(0, node("where", node("eq", places, name(total.text)), body, ZERO))


def _root(a: Node, n: Node) -> Node:
    odd = n.op == "number" and float(n.text) % 2 == 1
    return node("sign", a) * node("abs", a) ** (ONE / n) if odd else a ** (ONE / n)


def _angle(y: Node, x: Node) -> Node:
    half = TWO * node("atan", y / (node("hypot", y, x) + x))
    return node("where", node("and", node("eq", y, ZERO), node("lt", x, ZERO)), node("pi"), half)


def _nearest(a: Node) -> Node:
    """Halves go to the even neighbour, as in Python and numpy."""
    up = node("floor", a + ONE / TWO)
    return up - node("eq", up - a, ONE / TWO) * node("mod", up, TWO)


def _bounded(op: str, a: Node, bound: Node) -> Node:
    return a if bound is NONE else node(op, a, bound)


def data_args(of: Node) -> tuple[Node, ...]:
    """The arguments whose values flow into the result."""
    if of.op in OPERATIONS:
        return of.args[: OPERATIONS[of.op].data]
    return of.args[:1]
