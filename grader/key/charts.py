"""A chart as plain data, for the terminal and for HTML alike."""

import numpy as np
from msgspec import Struct

from grader.maths.tree import MathsError


class Series(Struct):
    label: str
    x: list[float]
    y: list[float]
    joined: bool = True


class Chart(Struct):
    title: str
    x_label: str
    y_label: str
    series: list[Series]
    # Points that the axes must take in, though nothing is drawn there.
    corners: list[tuple[float, float]] = []

    def extent(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """The lowest and highest x, and y. They are never equal."""

        def ends(values: list[float]) -> tuple[float, float]:
            low, high = min(values, default=0), max(values, default=0)
            room = (1 + abs(low)) / 10 if high - low <= 1e-12 * abs(high) else 0
            return low - room, high + room

        points = [
            *self.corners,
            *(p for each in self.series for p in zip(each.x, each.y, strict=True)),
        ]
        return ends([x for x, _ in points]), ends([y for _, y in points])

    @staticmethod
    def ticks(low: float, high: float) -> list[float]:
        power = 10.0 ** np.floor(np.log10((high - low) / 4))
        step = next(power * each for each in (5, 2, 1) if (high - low) / (power * each) >= 3.999)
        first, last = int(np.ceil(low / step - 1e-9)), int(np.floor(high / step + 1e-9))
        return [float(at * step) for at in range(first, last + 1)]


def series(label: str, x: object, y: object, *, joined: bool = True) -> Series:
    xs, ys = np.asarray(x, float), np.asarray(y, float)
    if xs.ndim != 1 or xs.shape != ys.shape:
        raise MathsError(f"{label} must have one value for each x.")
    drawable = (abs(xs) < 1e100) & (abs(ys) < 1e100)
    return Series(label, xs[drawable].tolist(), ys[drawable].tolist(), joined)
