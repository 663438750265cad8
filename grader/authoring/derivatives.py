"""Each derivative in an exercise, by two methods that do not use our chain rule."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import sympy
from mpmath import mp

from grader.exercise.types import Exercise
from grader.exercise.values import model_of
from grader.key.cases import Point, sample_points
from grader.maths.evaluate import Evaluator
from grader.maths.model import Model
from grader.maths.precise import Precise
from grader.maths.printing import printed
from grader.maths.reliable import BASE_BITS, reference
from grader.maths.slopes import Symbolic
from grader.maths.tree import BINDERS, MathsError, Node, node, walk

# sympy works entry by entry, and takes seconds past this many.
MAX_SYMBOLS = 9


class _Symbols(Symbolic):
    def convert(self, value: Any) -> Any:
        if np.ndim(value):
            return np.frompyfunc(self.convert, 1, 1)(value)
        return value if isinstance(value, sympy.Basic) else sympy.Rational(str(value))

    def each(self, function: Callable[..., Any], *args: Any) -> Any:
        return np.frompyfunc(lambda *entries: function(self, *entries), len(args), 1)(*args)


class _SymbolicEvaluator(Evaluator):
    def apply(self, tree: Node, args: list[Any]) -> Any:
        if tree.op != "softmax":
            return super().apply(tree, args) if args or tree.op != "pi" else sympy.pi
        # Symbols have no maximum to subtract.
        powers = np.frompyfunc(sympy.exp, 1, 1)(args[0])
        return powers / powers.sum(axis=None if args[1] is None else int(args[1]), keepdims=True)


def derivatives_in(trees: list[Node], model: Model) -> list[Node]:
    """Each diff(a, b), by the whole of b. Those inside a sum's own index are left out."""
    found = [part for tree in trees for part in walk(tree) if part.op == "diff"]
    whole = [
        each.with_arg(1, each.args[1].args[0]) if each.args[1].args else each for each in found
    ]
    return [each for each in dict.fromkeys(whole) if each.names <= set(model.names)]


def points_of(exercise: Exercise) -> tuple[Point, Point]:
    """The smallest sample point, and a generic one. Each index is at its first position."""
    points, first = sample_points(exercise), dict.fromkeys(exercise.indices, 0)
    return points[0] | first, points[2] | first


def by_sympy(
    model: Model, derivative: Node, point: Point
) -> tuple[Any, dict[Any, Any], Evaluator] | None:
    """The derivative of the whole model, the symbols' values at `point`, and the evaluator.

    None if the model is too large, or has parts that are not smooth.
    """
    top, by = model.expand(derivative.args[0]), derivative.args[1].text
    names = model.reached(top, [by]) - model.definitions.keys() - model.sizes - model.indices.keys()
    values = {
        key: np.asarray(Evaluator(model.definitions, point)(node("name", text=key)))
        for key in {*names, by}
    }
    ops = {part.op for part in walk(top, model.definitions)}
    is_large = sum(map(np.size, values.values())) > MAX_SYMBOLS
    if (
        is_large
        or model.is_piecewise(top)
        or ops & {"amax", "amin", "logsumexp", "inv", "det", *BINDERS}
    ):
        return None
    symbols = {key: symbols_like(key, value.shape) for key, value in values.items()}
    at = _SymbolicEvaluator(model.definitions, point | symbols, _Symbols())
    whole = np.asarray(at(top), dtype=object)
    rows = [[sympy.diff(entry, symbol) for symbol in np.ravel(symbols[by])] for entry in whole.flat]
    numbers = {
        s: v
        for key in values
        for s, v in zip(np.ravel(symbols[key]), values[key].flat, strict=True)
    }
    return np.array(rows, dtype=object).reshape(whole.shape + values[by].shape), numbers, at


def symbols_like(key: str, shape: tuple[int, ...]) -> Any:
    labels = [
        f"{key}_{''.join(str(at + 1) for at in place)}".rstrip("_") for place in np.ndindex(shape)
    ]
    return np.array([sympy.Symbol(label, real=True) for label in labels]).reshape(shape)[()]


def disagreements(exercise: Exercise, trees: list[Node]) -> Iterator[str]:
    model = model_of(exercise)
    derivatives = derivatives_in(trees, model)
    smallest, generic = points_of(exercise) if derivatives else ({}, {})
    for derivative in derivatives:
        for method, check, point in (
            ("sympy", _sympy_agrees, smallest),
            ("finite differences", _differences_agree, generic),
        ):
            try:
                agrees = check(model, derivative, point)
            except MathsError:
                continue  # the sizes at this point do not suit it
            if not agrees:
                yield f"{printed(derivative)} disagrees with {method}. Is the model smooth there?"


def _close(ours: Any, theirs: Any) -> bool:
    ours, theirs = np.asarray(ours, float), np.asarray(theirs, float)
    undefined = not np.isfinite(theirs).all()
    return undefined or np.allclose(ours, theirs, 1e-7, 1e-10 * abs(theirs).max(initial=1e-3))


def _sympy_agrees(model: Model, derivative: Node, point: Point) -> bool:
    derived = by_sympy(model, derivative, point)
    if not derived:
        return True
    exact = {symbol: sympy.Float(float(value), 40) for symbol, value in derived[1].items()}
    theirs = [entry.xreplace(exact).evalf() for entry in derived[0].flat]
    ours = reference(model.expand(derivative), model.definitions, point).value
    return _close(ours.ravel(), [each if each.is_real else np.nan for each in theirs])


def _differences_agree(model: Model, derivative: Node, point: Point) -> bool:
    """Along one direction, with a step that is tiny at 60 digits."""
    top, by = model.expand(derivative.args[0]), derivative.args[1]
    with mp.workprec(BASE_BITS):
        m = Precise()
        start = Evaluator(model.definitions, point, m)(by)
        direction = np.sin(np.arange(np.size(start)) + 1.0).reshape(np.shape(start))
        step = m.convert(direction * 1e-20)
        ahead, behind = (
            Evaluator(model.definitions, point | {by.text: start + sign * step}, m)(top)
            for sign in (1, -1)
        )
        theirs = np.asarray(ahead - behind, float) / 2e-20
    ours = reference(model.expand(derivative), model.definitions, point).value
    return _close(np.tensordot(ours, direction, direction.ndim), theirs)
