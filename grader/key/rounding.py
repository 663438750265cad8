"""How far rounding can move ordinary float64 code that follows an answer's own formula."""

from collections.abc import Iterable, Iterator

import numpy as np

from grader.exercise.types import Exercise
from grader.exercise.values import model_of
from grader.maths.arrays import Value
from grader.maths.evaluate import Definitions, Evaluator, Point
from grader.maths.operations import OPERATIONS, data_args
from grader.maths.tree import TWO, MathsError, Node, name, walk

# A few units in the last place.
ERROR = 2e-15


class _Sloppy(Evaluator):
    """Makes an error wherever nearly equal values may cancel."""

    def __init__(self, definitions: Definitions, point: Point, inexact: set[Node]) -> None:
        super().__init__(definitions, point)
        self.inexact = inexact

    def apply(self, tree: Node, args: list[Value]) -> Value:
        if tree not in self.inexact:
            return super().apply(tree, args)
        if tree.op in ("acos", "asin"):
            args = [np.clip(args[0], -1, 1) * (1 - ERROR)]
        result = super().apply(tree, args)
        if tree.op in ("add", "sub"):
            return result + ERROR * abs(args[0])
        if tree.op == "pow" and tree.args[1] is TWO and tree.args[0].op == "sub":
            # Code may multiply out (a - b)², as it does for all pairs of distances.
            return result + ERROR * self.value(tree.args[0].args[0]) ** 2
        return result


def rounding_errors(
    exercise: Exercise, answer: Node, exact: Iterable[tuple[Point, Value]]
) -> Iterator[Value]:
    """At each point. It is 0 where the formula overflows: avoiding that is the student's task."""
    tree = model_of(exercise).inline(answer)[0]
    variables = exercise.variables.items()
    inexact = {name(key) for key, each in variables if each.range and not each.integer}
    for part in walk(tree):
        is_whole = part.op in OPERATIONS and OPERATIONS[part.op].kind in ("jump", "count")
        if not is_whole and inexact.intersection(data_args(part)):
            inexact.add(part)
    for point, value in exact:
        try:
            sloppy = _Sloppy(exercise.definitions, point, inexact)(tree)
        except MathsError:
            sloppy = value
        yield np.nan_to_num(2 * abs(sloppy - value), posinf=0)
