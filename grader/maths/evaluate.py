"""The value of a tree, in any arithmetic."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from grader.maths.arrays import Value, whole, work
from grader.maths.floats import FLOATS
from grader.maths.operations import OPERATIONS
from grader.maths.tree import (
    BINDERS,
    KINK,
    TOO_MUCH_WORK,
    LimitError,
    MathsError,
    Node,
    PositionError,
    ShapeError,
)

# Values of variables, sizes and indices. A defined name that is given here is not recomputed.
Point = Mapping[str, Any]
Definitions = Mapping[str, Node]


class Evaluator:
    """Evaluates trees at one point, and remembers every value on the way."""

    def __init__(
        self,
        definitions: Definitions,
        point: Point,
        arithmetic: Any = FLOATS,
        budget: float = np.inf,
    ) -> None:
        self.definitions, self.point, self.arithmetic = definitions, point, arithmetic
        self.known: dict[Node, Value] = {}
        self.missing: dict[Node, PositionError] = {}
        # How many more entries may be computed.
        self.budget = budget

    def __call__(self, tree: Node) -> Value:
        with np.errstate(all="ignore"):
            return self.value(tree)

    def value(self, tree: Node) -> Value:
        known = self.known
        if tree in known:
            return known[tree]
        if tree.op == "name":
            result = self._look_up(tree)
        elif tree.op == "number":
            result = self.arithmetic.convert(tree.text)
        elif tree.op in BINDERS:
            result = self._bind(tree)
        elif tree in self.missing:
            raise self.missing[tree]
        else:
            args = []
            try:
                for arg in tree.args:
                    args.append(known[arg] if arg in known else self.value(arg))
                result = self.apply(tree, args)
            except PositionError as error:
                self.missing[tree] = error
                result = self._without(tree, len(args), error)
        known[tree] = result
        return result

    def _without(self, tree: Node, at: int, error: PositionError) -> Value:
        """An entry need not exist where a condition, or a factor of 0, leaves it out."""
        if tree.op == "where" and at:
            holds = self.value(tree.args[0])
            if not np.ndim(holds):
                return self.value(tree.args[1 if holds else 2])
        if tree.op == "mul":
            factor = self.value(tree.args[1 - at])
            if not np.ndim(factor) and factor == 0:
                return factor
        raise error

    def apply(self, tree: Node, args: list[Value]) -> Value:
        operation, m = OPERATIONS[tree.op], self.arithmetic
        try:
            if self.budget < np.inf:
                self.spend(work(tree.op, operation.entrywise, args))
            if operation.entrywise:
                result = m.each(operation.compute, *args)
            elif tree.op == "back":
                op, position = tree.text.split()
                result = operation.compute(m, op, int(position), *args)
            else:
                result = operation.compute(m, *args)
            # These can hold plain integers, such as the zeros around a diagonal.
            if tree.op in ("diag", "pad") or (
                operation.kind in ("count", "shape") and tree.op not in ("none", "slice")
            ):
                result = m.convert(result)
        except IndexError:
            raise (PositionError if tree.op == "index" else ShapeError)(
                _misfit(tree, args)
            ) from None
        # In numpy 1.24, a LinAlgError is not a ValueError.
        except (ValueError, TypeError, ZeroDivisionError, AttributeError, np.linalg.LinAlgError):
            raise ShapeError(_misfit(tree, args)) from None
        if operation.kind == "shape" or tree.op == "pad":
            self.spend(np.size(result))
        return result

    def spend(self, entries: float) -> None:
        self.budget -= entries
        if self.budget < 0:
            raise LimitError(TOO_MUCH_WORK)

    def _look_up(self, tree: Node) -> Value:
        if tree.text in self.point:
            return self.arithmetic.convert(self.point[tree.text])
        if tree.text in self.definitions:
            return self.value(self.definitions[tree.text])
        if tree is KINK:
            return self.arithmetic.convert("0.5")
        raise MathsError(f"{tree.text} has no value here.")

    def _bind(self, tree: Node) -> Value:
        body, *rest = tree.args

        def at(bound: Value) -> Value:
            return _Scope(self, tree.text, bound).value(body)

        if tree.op == "summation":
            start, stop = (whole(self.value(end)) for end in rest)
            self.spend(max(stop - start, 0))
            zero = np.zeros(_shape_of_terms(at, start, stop)) if stop <= start else 0
            try:
                return sum((at(k) for k in range(start, stop)), self.arithmetic.convert(zero))
            except ValueError:
                raise ShapeError("The terms of the sum do not all have one shape.") from None
        shape = np.shape(self.value(rest[0]))
        rows = np.stack([at(seed.reshape(shape)) for seed in np.eye(int(np.prod(shape)))])
        return rows.reshape(shape + rows.shape[1:])


def _shape_of_terms(term: Callable[[int], Value], start: int, stop: int) -> tuple[int, ...]:
    """A sum of no vectors is still a vector."""
    for nearby in (start, stop - 1):
        with contextlib.suppress(ShapeError):
            return np.shape(term(nearby))
    return ()


class _Scope(Evaluator):
    """Inside a sum or a Jacobian. Whatever ignores the bound name is computed once, outside."""

    def __init__(self, outer: Evaluator, bound: str, value: Value) -> None:
        super().__init__({}, {bound: value}, outer.arithmetic)
        self.outer, self.bound = outer, bound

    def value(self, tree: Node) -> Value:
        return super().value(tree) if self.bound in tree.names else self.outer.value(tree)

    def apply(self, tree: Node, args: list[Value]) -> Value:
        return self.outer.apply(tree, args)

    def spend(self, entries: float) -> None:
        self.outer.spend(entries)


def describe_shape(shape: tuple[int, ...]) -> str:
    if len(shape) < 2:
        return f"a vector of {shape[0]}" if shape else "a single number"
    return f"a {'×'.join(map(str, shape))} {'matrix' if len(shape) == 2 else 'array'}"


def _misfit(tree: Node, args: list[Value]) -> str:
    shapes = " and ".join(
        describe_shape(np.shape(arg)) for arg in args[: OPERATIONS[tree.op].data or None][:3]
    )
    doing = {
        "matmul": "a matrix product of",
        "mul": "an entry-by-entry product (*) of",
        "add": "a sum of",
        "sub": "a difference of",
        "div": "a quotient of",
        "index": "a position that is not in",
        "list": "rows that are",
    }.get(tree.op, f"{tree.op} of")
    return f"The shapes do not fit: it takes {doing} {shapes}."
