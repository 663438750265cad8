"""The float64 arithmetic, on numpy."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from grader.maths.arrays import Value


class Floats:
    exp, log, sqrt, power, floor, pi = (
        np.exp,
        np.log,
        np.sqrt,
        np.power,
        np.floor,
        np.float64(np.pi),
    )
    sin, cos, tan, sinh, cosh, tanh = np.sin, np.cos, np.tan, np.sinh, np.cosh, np.tanh
    asin, acos, atan = np.arcsin, np.arccos, np.arctan
    asinh, acosh, atanh = np.arcsinh, np.arccosh, np.arctanh

    def convert(self, value: Any) -> Value:
        return np.asarray(value, dtype=float)[()]

    def each(self, function: Callable[..., Value], *args: Value) -> Value:
        return function(self, *args)

    def order(self, a: Value, b: Value) -> Value:
        return np.sign(a - b)

    def truth(self, holds: Value) -> Value:
        return self.convert(holds)

    def where(self, order: Value, below: Value, equal: Value, above: Value) -> Value:
        rest = np.where(order < 0, below, np.where(order == 0, equal, np.nan))
        return np.where(order > 0, above, rest)[()]

    def erf(self, a: Value) -> Value:
        return self.convert(np.frompyfunc(math.erf, 1, 1)(a))

    def factorial(self, a: Value) -> Value:
        def one(n: float) -> float:
            return math.gamma(n + 1) if 0 <= n <= 170 else math.nan

        return self.convert(np.frompyfunc(one, 1, 1)(a))

    def inverse(self, a: Value) -> Value:
        return np.linalg.inv(a) if np.linalg.det(a) else a * np.nan

    def determinant(self, a: Value) -> Value:
        return np.linalg.det(a)


FLOATS = Floats()
