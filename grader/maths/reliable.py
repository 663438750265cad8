"""Values that are right to float64's precision, even when the formula is unstable in it."""

import math
from typing import NamedTuple

import numpy as np

from grader.maths.arrays import Value
from grader.maths.evaluate import Definitions, Evaluator, Point
from grader.maths.operations import OPERATIONS
from grader.maths.tree import KINK, Node

BASE_BITS = 200
_ARITHMETIC = frozenset("add sub mul div chain sum mean matmul outer cumsum".split())
_EXACT = frozenset({"neg", "amax", "amin", "spread"})
# Fixed, so that the same references come out on every run.
_JITTER = np.array([math.sin(n * n) + math.copysign(1, math.sin(n * n)) for n in range(1, 132)])


class Reference(NamedTuple):
    """Any value from `low` to `high` is right. They differ only at a kink."""

    value: Value
    low: Value
    high: Value
    # Rounding alone can change the outcome of a comparison here, or the order of a tie matters.
    borderline: bool


class _Jittered(Evaluator):
    """Exaggerates every rounding error a little. A stable result hardly moves."""

    needs_digits = borderline = tied = False
    turn = 0

    def __init__(self, plain: Evaluator) -> None:
        super().__init__(plain.definitions, plain.point)
        self.plain = plain

    def _jitter(self, value: Value) -> Value:
        self.turn += 17
        if not isinstance(value, np.ndarray):
            return value * (1 + 1e-15 * _JITTER[self.turn % len(_JITTER)])
        places = np.arange(self.turn, self.turn + value.size).reshape(value.shape)
        return value * (1 + 1e-15 * _JITTER.take(places, mode="wrap"))

    def _is_borderline(self, tree: Node, args: list[Value], result: Value) -> bool:
        if tree not in self.plain.known:  # it is inside a sum
            return False
        exact = [self.plain.known[arg] for arg in tree.args]
        if OPERATIONS[tree.op].kind == "count":
            return not np.array_equal(result, self.plain.known[tree])
        margin, moved = (_from_the_jump(tree.op, *each) for each in (exact, args))
        return bool((abs(moved - margin) > abs(margin) / 4).any())

    def _is_noise(self, tree: Node) -> bool:
        """Whether a difference is all rounding error. One such over another looks stable."""
        known = self.plain.known
        if tree.op not in ("add", "sub") or tree not in known or tree.args[0] not in known:
            return False
        left = abs(known[tree])
        return bool(((left > 0) & (left < 1e-14 * abs(known[tree.args[0]]))).any())

    def apply(self, tree: Node, args: list[Value]) -> Value:
        operation = OPERATIONS[tree.op]
        if operation.kind not in ("smooth", "array") or tree.op in _EXACT:
            result = super().apply(tree, args)
            if operation.kind in ("jump", "count") and tree.op != "factorial":
                self.borderline |= self._is_borderline(tree, args, result)
            if tree.op == "argsort" and np.ndim(args[0]):  # numpy's may order a tie either way
                other = args[0].shape[-1] - 1 - super().apply(tree, [np.flip(args[0], -1)])
                self.tied |= not np.array_equal(other, result)
                return other
            return result
        data, rest = args[: operation.data], args[operation.data or len(args) :]
        if tree.op in _ARITHMETIC and not any(np.count_nonzero(arg * 1024 % 1) for arg in data):
            return super().apply(tree, args)
        if operation.kind == "array":
            data = [self._jitter(arg) for arg in data]
        result = self._jitter(super().apply(tree, [*data, *rest]))
        self.needs_digits |= bool(np.isinf(result).any()) or self._is_noise(tree)
        # An underflow to 0 is a rounding error too.
        return result + 1e-305 if tree.op in ("exp", "sigmoid", "softmax") else result


class _Exact(Evaluator):
    """Values that differ only by rounding cancel to 0, so that 0/0 is seen to be undefined."""

    def apply(self, tree: Node, args: list[Value]) -> Value:
        result, sign = super().apply(tree, args), {"add": -1, "sub": 1}.get(tree.op)
        if not sign:
            return result
        return result * self.arithmetic.each(lambda m, a, b: abs(m.order(a, sign * b)), *args)


def _from_the_jump(op: str, a: Value, b: Value = 0) -> Value:
    return a - (np.round(a) if op == "floor" else 0 if op == "heaviside" else b)


def reference(tree: Node, definitions: Definitions, point: Point, floor: float = 0) -> Reference:
    """Errors under `floor` times the largest entry do not matter to the caller."""
    plain = Evaluator(definitions, point)
    value, borderline = _value(tree, plain, floor)
    if KINK not in plain.known:
        return Reference(value, value, value, borderline)
    sides = [value]
    for side in (0, 1):
        sides.append(_value(tree, Evaluator(definitions, {**point, KINK.text: side}), floor)[0])
    return Reference(value, np.min(sides, axis=0), np.max(sides, axis=0), borderline)


def _value(tree: Node, plain: Evaluator, floor: float) -> tuple[Value, bool]:
    value = np.asarray(plain(tree), dtype=float)
    jittered = _Jittered(plain)
    moved = jittered(tree)
    with np.errstate(all="ignore"):
        allowed = 1e-10 * abs(value) + floor * (abs(value).max(initial=0) + 1e-280)
        stable = (np.isfinite(value) & (abs(moved - value) <= allowed)).all()
    borderline = jittered.borderline or (jittered.tied and not stable)
    stable &= not (jittered.needs_digits or borderline)
    return value if stable else settled(tree, plain.definitions, plain.point), borderline


def settled(tree: Node, definitions: Definitions, point: Point) -> Value:
    """The value in mpmath at two precisions. What shrinks between them is noise around 0."""
    from mpmath import mp

    from grader.maths.precise import Precise

    def at(bits: int) -> Value:
        with mp.workprec(bits):
            return np.asarray(_Exact(definitions, point, arithmetic)(tree), dtype=object)

    arithmetic = Precise()
    rough = at(BASE_BITS)
    bits = BASE_BITS + 2 * arithmetic.span
    if arithmetic.span > 40:
        rough = at(bits)
    fine = at(bits + 100)
    with np.errstate(all="ignore"):
        noise = np.asarray(abs(fine) * 2**50 < abs(rough), dtype=bool) | (rough == 0)
        return np.where(noise, 0, fine.astype(float))
