"""The arbitrary-precision arithmetic, on mpmath. An undefined value is nan, as in numpy."""

from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import Any

import numpy as np
from mpmath import mp
from mpmath.libmp import from_rational, round_nearest

from grader.maths.arrays import Value

# Past e to this power, a value counts as infinite: computing it would take too long.
MAX_EXPONENT = 1e15
MAX_FACTORIAL = 10_000
MAX_SPAN = 5000


@lru_cache(maxsize=8192)
def _decimal(value: str | float, bits: int) -> Any:
    """A float stands for its shortest decimal, so that the end of a range is exactly 0.1."""
    exact = Decimal(str(value))
    if not exact.is_finite():
        return mp.nan
    return mp.make_mpf(from_rational(*exact.as_integer_ratio(), bits, round_nearest))


class Precise:
    """Computes at mpmath's working precision, and notes how far apart its values were."""

    def __init__(self) -> None:
        # The most binary places between 1 and any value seen: a sum can lose that many.
        self.span = 0

    def __getattr__(self, function: str) -> Any:
        return getattr(mp, function)

    def _note(self, value: Any) -> Any:
        _, mantissa, exponent, length = value._mpf_
        if mantissa and abs(exponent + length) > self.span:
            self.span = min(abs(exponent + length), MAX_SPAN)
        return value

    def _saturating(self, places: Any) -> None:
        self.span = max(self.span, int(min(abs(places), MAX_SPAN)))

    def convert(self, value: Any) -> Value:
        if isinstance(value, np.ndarray) and value.ndim:
            return np.frompyfunc(self.convert, 1, 1)(value)
        if isinstance(value, np.ndarray | np.generic):
            value = value.item()
        return self._note(value if hasattr(value, "_mpf_") else _decimal(value, mp.prec))

    def each(self, function: Callable[..., Value], *args: Value) -> Value:
        def one(*entries: Any) -> Any:
            try:
                result = function(self, *entries)
            except (ZeroDivisionError, ValueError, OverflowError):
                return mp.nan
            return result if type(result) is mp.mpf else _real(result)

        for arg in args:
            if isinstance(arg, np.ndarray):
                return np.frompyfunc(one, len(args), 1)(*args)
        return one(*args)

    def exp(self, a: Any) -> Any:
        if abs(float(a)) > MAX_EXPONENT:
            return mp.inf if a > 0 else mp.zero
        return self._note(mp.exp(a))

    def power(self, a: Any, b: Any) -> Any:
        if a and abs(float(b)) * (abs(mp.mag(a)) + 1) > MAX_EXPONENT:
            return self.exp(b * _real(mp.log(a)))
        return self._note(_real(mp.mpf(a) ** b))

    def sinh(self, a: Any) -> Any:
        return self._note(mp.sinh(a)) if abs(a) < MAX_EXPONENT else a * mp.inf

    def cosh(self, a: Any) -> Any:
        return self._note(mp.cosh(a)) if abs(a) < MAX_EXPONENT else abs(a) * mp.inf

    def tanh(self, a: Any) -> Any:
        self._saturating(3 * a)
        return mp.tanh(a) if abs(a) < MAX_EXPONENT else mp.sign(a)

    def erf(self, a: Any) -> Any:
        self._saturating(2 * a * a)
        return mp.erf(a)

    def sin(self, a: Any) -> Any:
        return mp.sin(_angle(a))

    def cos(self, a: Any) -> Any:
        return mp.cos(_angle(a))

    def tan(self, a: Any) -> Any:
        return mp.tan(_angle(a))

    def factorial(self, a: Any) -> Any:
        return self._note(mp.factorial(a)) if 0 <= a <= MAX_FACTORIAL else mp.nan

    def floor(self, a: Any) -> Any:
        nearest = mp.nint(a)
        return nearest if self.order(a, nearest) == 0 else mp.floor(a)

    def order(self, a: Any, b: Any) -> Any:
        """The sign of a - b. Values that differ only by rounding are equal: 0.1 + 0.2 is 0.3."""
        difference = a - b
        if mp.isfinite(difference) and abs(difference) <= mp.ldexp(abs(a), 24 - mp.prec):
            return mp.zero
        return mp.sign(difference)

    def truth(self, holds: bool) -> Any:
        return mp.one if holds else mp.zero

    def where(self, order: Any, below: Any, equal: Any, above: Any) -> Any:
        return above if order > 0 else below if order < 0 else equal if order == 0 else mp.nan

    def inverse(self, a: Value) -> Value:
        try:
            return np.array(mp.inverse(_square(a)).tolist(), dtype=object)
        except (ZeroDivisionError, TypeError):  # mpmath's two ways to say "singular"
            return self.convert(np.full(a.shape, np.nan))

    def determinant(self, a: Value) -> Value:
        try:
            return mp.mpf(mp.det(_square(a)))
        except TypeError:  # mpmath finds no pivot in a column of zeros
            return mp.zero


def _real(value: Any) -> Any:
    return mp.nan if isinstance(value, mp.mpc | complex) else mp.mpf(value)


def _angle(a: Any) -> Any:
    return a if abs(a) < 1e300 else mp.nan


def _square(a: Value) -> Any:
    if np.ndim(a) != 2 or len(a) != len(a[0]):
        raise ValueError("the matrix is not square")
    return mp.matrix(a.tolist())
