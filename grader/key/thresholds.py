"""Points either side of a comparison that random points seldom flip.

An outlier test or a test for convergence comes out one way on nearly all of its domain. The other
way is looked for at a few extreme points, and the threshold is found between those and a usual one.
"""

import contextlib
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from grader.exercise.types import Exercise
from grader.maths.evaluate import Evaluator
from grader.maths.model import Model
from grader.maths.tree import ORDERINGS, MathsError, Node, walk

MAX_TESTS, MAX_GAPS, CROSSINGS, HALVINGS = 6, 3, 4, 44
# A threshold nearer than this to an extreme point is rounding error, or the point itself.
NEAREST = 1e-10
Point = dict[str, Any]


def near_thresholds(
    exercise: Exercise, model: Model, trees: list[Node], base: Point, budget: float
) -> Iterator[Point]:
    """The search gives up when it has computed `budget` entries."""
    parts = dict.fromkeys(part for tree in trees for part in walk(tree, model.definitions))
    tests = [part.args[0] - part.args[1] for part in parts if part.op in ORDERINGS][:MAX_TESTS]
    for test in tests:
        # |a - b| < 0.001 holds only around where a - b changes its sign.
        gaps = [each.args[0] for each in walk(test, model.definitions) if each.op in ("abs", "pow")]
        if model.is_entrywise(test) and not gaps:  # `switches` finds a plain x > 2
            continue
        search = _Search(exercise, model, test, base, budget / len(tests))
        with contextlib.suppress(MathsError):
            ends = list(search.extremes()) if search.ranges else []
            for gap in gaps[-MAX_GAPS:]:
                ends += [search.at(*each) for each in islice(search.crossings(gap, ends), 1)]
            for end, share in islice(search.crossings(test, ends), CROSSINGS):
                step = min(share, 1 - share) / 100
                yield from (search.short(search.at(end, share + each)) for each in (-step, step))


class _Search:
    def __init__(
        self, exercise: Exercise, model: Model, test: Node, base: Point, budget: float
    ) -> None:
        self.model, self.test, self.base, self.budget = model, test, base, budget
        self.variables = exercise.variables
        inputs, of_sizes = model.inputs(test), Evaluator({}, base)
        self.ranges = {
            key: (float(of_sizes(variable.range[0])), float(of_sizes(variable.range[1])))
            for key, variable in exercise.variables.items()
            if key in inputs and variable.range and not variable.distinct
        }

    def extremes(self) -> Iterator[Point]:
        """Variables all alike, or all least; an outlier each way in each; then each at its ends."""
        base, ranges = self.base, self.ranges
        of_shape = {np.shape(base[key]): base[key] for key in ranges}
        yield self._inside({key: of_shape[np.shape(base[key])] for key in ranges})
        yield self._inside({key: 0 * base[key] for key in ranges})
        for key, (low, high) in ranges.items():
            for place, outlier in ((0, low), (-1, high)) if np.ndim(base[key]) else ():
                value = np.full(np.shape(base[key]), (low + high) / 2)
                value.flat[place] = outlier
                yield self._inside({key: value})
        for key, ends in ranges.items():
            yield from (self._inside({key: 0 * base[key] + end}) for end in ends)

    def _inside(self, changes: Point) -> Point:
        point = dict(self.base)
        for key, changed in changes.items():
            low, high = self.ranges[key]
            value = np.clip(changed, low, high)
            if self.variables[key].integer:
                value = np.clip(np.round(value), np.ceil(low), np.floor(high)).astype(int)
            point[key] = value if value.ndim else value.item()
        return point

    def at(self, end: Point, share: float) -> Point:
        base = self.base
        return self._inside(
            {key: base[key] + share * (end[key] - base[key]) for key in self.ranges}
        )

    def _value(self, tree: Node, point: Point) -> Any:
        at = Evaluator(self.model.definitions, point, budget=self.budget)
        value = at(tree)
        self.budget = at.budget
        return value

    def crossings(self, gap: Node, ends: list[Point]) -> Iterator[tuple[Point, float]]:
        """Ends at which `gap` has other signs than at the base, and how far along they change."""
        usual = self._value(gap, self.base) > 0

        def is_usual(end: Point, share: float) -> bool:
            return np.array_equal(self._value(gap, self.at(end, share)) > 0, usual)

        for end in (each for each in ends if not is_usual(each, 1 - NEAREST)):
            low, high = 0.0, 1 - NEAREST
            for _ in range(HALVINGS):
                middle = (low + high) / 2
                low, high = (middle, high) if is_usual(end, middle) else (low, middle)
            if low > NEAREST:
                yield end, low

    def short(self, point: Point) -> Point:
        """In the fewest digits that keep it beside the threshold, so that it can be shown."""
        margin = self._value(self.test, point)
        for digits in range(2, 13):
            rounded = np.vectorize(lambda x, digits=digits: float(f"{x:.{digits}g}"))
            shorter = self._inside({key: rounded(point[key]) for key in self.ranges})
            if np.allclose(self._value(self.test, shorter), margin, rtol=0.5, atol=0):
                break
        return shorter
