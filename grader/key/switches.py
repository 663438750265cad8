"""Points just either side of where an expression switches from one piece to another.

Two piecewise expressions can differ on a region too narrow for random points to hit. Such a
region ends at a switch of one or the other, so these points find it.
"""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from grader.exercise.types import Exercise
from grader.maths.evaluate import Evaluator
from grader.maths.model import Model
from grader.maths.tree import ORDERINGS, Node, walk

MAX_SWITCHES, SEGMENTS, CROSSINGS = 12, 48, 2
_OF_DIFFERENCE = (*ORDERINGS, "maximum", "minimum")
_OF_ARGUMENT = ("abs", "sign", "heaviside")
Point = dict[str, Any]


def near_switches(
    exercise: Exercise, model: Model, trees: list[Node], base: Point, offsets: tuple[float, ...]
) -> Iterator[Point]:
    """Copies of `base`, at `offsets` from each switch, as shares of the way across the domain."""
    parts = dict.fromkeys(part for tree in trees for part in walk(tree, model.definitions))
    switches = [part.args[0] - part.args[1] for part in parts if part.op in _OF_DIFFERENCE]
    switches += [part.args[0] for part in parts if part.op in _OF_ARGUMENT]
    switches = [each for each in dict.fromkeys(switches) if model.is_entrywise(each)]
    if not switches:
        return
    start, end = _segments(exercise, base)
    whole = [key for key in start if exercise.variables[key].integer]
    # Each array stands for one of its entries.
    fixed = {key: np.ravel(value)[0] for key, value in base.items()}

    def along(share: Any) -> Point:
        return {key: start[key] + share * (end[key] - start[key]) for key in start}

    for switch in switches[:MAX_SWITCHES]:
        if not model.reached(switch) & start.keys() or model.reached(switch) - {
            *base,
            *model.definitions,
        }:
            continue

        def side(share: Any, switch: Node = switch) -> Any:
            return np.sign(Evaluator(model.definitions, fixed | along(share))(switch))

        low, high, first = np.zeros(SEGMENTS), np.ones(SEGMENTS), side(0.0)
        crossing = np.flatnonzero(first * side(1.0) < 0)[:CROSSINGS]
        for _ in range((50 if whole else 24) if crossing.size else 0):
            middle = (low + high) / 2
            before = side(middle) == first
            low, high = np.where(before, middle, low), np.where(before, high, middle)
        # Whole numbers can land on the switch itself, so they try it and both its neighbours.
        on, shifts = along(low), (sign * each for each in offsets for sign in (1, -1))
        beside = [(offset, along(np.clip(low + offset, 0, 1))) for offset in shifts]
        for (offset, moved), step, at in product(beside, (-1, 0, 1) if whole else (0,), crossing):
            point = dict(base)
            for key in start:
                ends = start[key][0], end[key][0]
                value = (
                    int(np.clip(round(on[key][at]) + step, math.ceil(ends[0]), math.floor(ends[1])))
                    if key in whole
                    else _short(moved[key][at], offset, *ends)
                )
                point[key] = np.full(np.shape(base[key]), value) if np.ndim(base[key]) else value
            yield point


def _segments(exercise: Exercise, base: Point) -> tuple[Point, Point]:
    """Lines across the variables' ranges. The first ones end in corners."""
    start: Point = {}
    end: Point = {}
    for count, (key, variable) in enumerate(exercise.variables.items()):
        if key in base and variable.range and not variable.distinct:
            low, high = map(Evaluator({}, base), variable.range)
            for ends, corner in ((start, 0), (end, 1)):
                shares = np.sin(np.arange(SEGMENTS) * (2.4 + count) + 1.7 * corner + count) ** 2
                shares[1:17] = (np.arange(16) >> count % 4 & 1) * corner + shares[1:17] * (
                    1 - corner
                )
                ends[key] = low + (high - low) * np.append(corner, shares[1:])
    return start, end


def _short(value: float, offset: float, low: float, high: float) -> float:
    """A decimal just long enough to stay on its side."""
    short = round(float(value), 2 - int(np.log10(abs(offset) * (high - low))))
    return float(min(max(short, low), high))
