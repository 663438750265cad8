"""The plots that an exercise declares, as points."""

from collections.abc import Mapping

import numpy as np

from grader.exercise.types import Exercise, Plot
from grader.exercise.values import Setting, setting
from grader.key.charts import Chart, series
from grader.maths.arrays import Value
from grader.maths.evaluate import Evaluator
from grader.maths.tree import MathsError, Node, name

STEPS = 61


def plot_data(exercise: Exercise, plot: Plot, values: Mapping[str, Node]) -> Chart:
    given, keys = setting(exercise, values), plot.keys
    drawn, corners = [], []
    for label, tree in plot.curves.items():
        if exercise.probe.get(keys.x) is not None and not np.ndim(exercise.probe[keys.x]):
            swept = _sweep(exercise, keys.x)
            drawn.append(series(label, swept, [_at(given, tree, {keys.x: x}) for x in swept]))
        else:
            drawn.append(series(label, _at(given, name(keys.x), {}), _at(given, tree, {})))
    if plot.boundary and keys.y:
        xs, ys = np.meshgrid(_sweep(exercise, keys.x), _sweep(exercise, keys.y))
        corners = [(float(xs.flat[at]), float(ys.flat[at])) for at in (0, -1)]
        grid = zip(xs.flat, ys.flat, strict=True)
        heights = [_at(given, plot.boundary, {keys.x: x, keys.y: y}) for x, y in grid]
        if np.ndim(heights) != 1:
            raise MathsError("A boundary must be a single number at each point.")
        side = np.reshape(heights, xs.shape) > 0
        edge = (side[1:, 1:] != side[:-1, 1:]) | (side[1:, 1:] != side[1:, :-1])
        middle_x, middle_y = (xs[1:, 1:] + xs[:-1, :-1]) / 2, (ys[1:, 1:] + ys[:-1, :-1]) / 2
        drawn.append(series("boundary", middle_x[edge], middle_y[edge], joined=False))
    for label, tree in plot.points.items():
        rows = np.atleast_2d(np.asarray(_at(given, tree, {})))
        if rows.shape[1:] != (2,):
            raise MathsError(f"{label} must be rows of (x, y).")
        drawn.append(series(label, *rows.T, joined=False))
    if not any(each.x for each in drawn):
        raise MathsError("It is empty. Add curves, a boundary or points.")
    return Chart(keys.title, keys.x, keys.y or "", drawn, corners)


def _at(given: Setting, tree: Node, point: dict[str, float]) -> Value:
    return Evaluator(given.definitions, {**given.sizes, **point})(tree)


def _sweep(exercise: Exercise, axis: str) -> list[float]:
    variable = exercise.variables.get(axis)
    if not variable or not variable.range or variable.shape != []:
        raise MathsError(f"{axis} must be a single variable with a range.")
    low, high = map(Evaluator({}, {}), variable.range)
    return [float(x) for x in np.linspace(low, high, STEPS)]
