"""Whether two expressions are equal on a step's domain.

The first points are compared in mpmath. The rest are screened in float64, and go to mpmath
wherever float64 disagrees or overflows. Only mpmath can call a formula wrong.
"""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice, product
from typing import Any, Literal

import numpy as np

from grader.exercise.types import Step
from grader.exercise.values import model_of
from grader.key.switches import near_switches
from grader.key.thresholds import near_thresholds
from grader.key.types import Key
from grader.maths.evaluate import Evaluator
from grader.maths.model import Model
from grader.maths.reliable import BASE_BITS
from grader.maths.tree import TOO_MUCH_WORK, LimitError, MathsError, Node, ShapeError, name

PRECISE_SCALAR_POINTS, PRECISE_ARRAY_POINTS = 12, 3
# With indices, a point is one sample for each combination of them.
MAX_SAMPLES, MAX_COMBINATIONS = 100, 256
# Entries that one sample may compute, and that all the precise ones together may.
SAMPLE_BUDGET, PRECISE_BUDGET = 200_000, 400_000
# Entries that one search for thresholds may compute.
SEARCH_BUDGET = 50_000
MAX_MEMO = 2000
Point = dict[str, Any]
Verdict = Literal["equal", "different", "doubtful", "undefined"]


def as_shape(value: Any, shape: tuple[int, ...]) -> Any:
    """A vector is the same as a row or a column. None if the shapes really differ."""
    own = np.shape(value)
    if own == shape:
        return value
    if len(own) != len(shape) and max(len(own), len(shape)) <= 2 and math.prod(own) in (*own, 1):
        fits = math.prod(own) == math.prod(shape) and math.prod(shape) in (*shape, 1)
        return np.reshape(value, shape)[()] if fits else None
    return None


class Samples:
    def __init__(self, key: Key, step: Step, model: Model | None = None) -> None:
        self.key, self.step = key, step
        self.model = model or model_of(key.exercise)
        self.answer = step.answers[""]
        self._budget: float = PRECISE_BUDGET
        if len(key.memo) > MAX_MEMO:
            key.memo.clear()
        # A variant may change constants, and with them everything that follows.
        self._scope = tuple(self.model.definitions.values())

    def require_defined(self) -> None:
        if not any(np.isfinite(at(self.answer)).all() for at in self.evaluators(self.answer)):
            points = islice(self.evaluators(self.answer), 8)
            if all(
                self._compare(self.answer, self.answer, at.point) == "undefined" for at in points
            ):
                raise MathsError("The answer is undefined on its domain. Check ranges and `when`.")
        for at in self.evaluators(self.answer):
            at(self.answer)
            if SAMPLE_BUDGET - at.budget > PRECISE_BUDGET / 20:
                raise MathsError("The arrays are too large for a formula. Lower the sizes' bounds.")

    def _names(self, *trees: Node) -> set[str]:
        return set().union(*map(self.model.reached, filter(None, [*trees, self.step.condition])))

    def evaluators(self, *trees: Node) -> Iterator[Evaluator]:
        """One in float64 for each sample that meets the step's `when`."""
        model, names = self.model, self._names(*trees)
        indices = [index for index in model.indices if index in names]
        moving = {key for key in names if not model.reached(name(key)).isdisjoint(indices)}
        needed = names - model.definitions.keys() - set(indices)
        lasting = [name(key) for key in names & model.definitions.keys() - moving]
        given = 0
        for count, point in enumerate(self.key.sample_points):
            if given >= MAX_SAMPLES:
                return
            if not needed <= point.keys():
                continue
            # Defined values last for other steps and students; the rest, until an index moves.
            remembered = self.key.memo.setdefault((self._scope, count), {})
            known = remembered
            lengths = [range(point[model.indices[index]]) for index in indices]
            for positions in islice(product(*lengths), MAX_COMBINATIONS):
                sample = point | dict(zip(indices, positions, strict=True))
                at = Evaluator(model.definitions, sample, budget=SAMPLE_BUDGET)
                at.known = {tree: value for tree, value in known.items() if not tree.names & moving}
                if not self.step.condition or at(self.step.condition) == 1:
                    given += 1
                    yield at
                known = at.known
            remembered |= {tree: known[tree] for tree in lasting if tree in known}

    def difference(self, tree: Node, other: Node | None = None) -> Point | None:
        """The simplest point where `tree` is not `other`, by default the step's answer."""
        other = other or self.answer
        question = self._scope, self.step.condition, tree, other
        if tree is not other and question not in self.key.memo:
            self.key.memo[question] = self._search(tree, other)
        found: Point | None = self.key.memo.get(question)
        return found

    def _search(self, tree: Node, other: Node) -> Point | None:
        self._budget = PRECISE_BUDGET
        suspects = chain(self._suspects(tree, other), self._near_switches(tree, other))
        agreed, doubtful = 0, None
        for point in suspects:
            verdict = self._compare(tree, other, point)
            agreed += verdict == "equal"
            if verdict == "doubtful":
                doubtful = doubtful or dict(point)
            elif verdict == "different" and self._persists(tree, other, point):
                return dict(point)
            # Where float64 is useless everywhere, each point can cost thousands of digits.
            if self._budget < PRECISE_BUDGET / 2 and (doubtful or agreed >= PRECISE_SCALAR_POINTS):
                break
        return None if agreed else doubtful

    @cached_property
    def _columns(self) -> Point:
        points = self.key.sample_points
        scalars = [key for key, value in points[-1].items() if not np.ndim(value)]
        return {key: np.array([point[key] for point in points]) for key in scalars}

    def _suspects(self, tree: Node, other: Node) -> Iterator[Any]:
        model, condition = self.model, self.step.condition
        free = self._names(tree, other) - model.definitions.keys()
        trees = filter(None, (tree, other, condition))
        if free <= self._columns.keys() and all(map(model.is_entrywise, trees)):
            # Nothing mixes entries, so all the points go through numpy at once.
            points, at = self.key.sample_points, Evaluator(model.definitions, self._columns)
            inside = np.broadcast_to(at(condition) == 1 if condition else True, len(points))
            first = inside.cumsum() <= (PRECISE_SCALAR_POINTS if free else 1)
            chosen = np.flatnonzero(inside & (first | ~_close(at(tree), at(other))))
            yield from (points[at] for at in chosen)
            return
        precise = PRECISE_ARRAY_POINTS * (1 + 2 * bool(free & model.indices.keys()))
        for count, at in enumerate(self.evaluators(tree, other)):
            if count < precise or not _agree(at, tree, other):
                yield at.point

    def _near_switches(self, tree: Node, other: Node) -> Iterator[Any]:
        exercise, model, condition = self.key.exercise, self.model, self.step.condition
        for base in islice(self.evaluators(tree, other), 2):
            where = exercise, model, [tree, other], dict(base.point)
            beside = near_switches(*where, (1e-3, 1e-6)), near_thresholds(*where, SEARCH_BUDGET)
            for point in chain(*beside):
                at = Evaluator(model.definitions, point, budget=SAMPLE_BUDGET)
                if (not condition or at(condition) == 1) and not _agree(at, tree, other):
                    yield point

    def _compare(self, tree: Node, other: Node, point: Any) -> Verdict:
        from mpmath import mp

        from grader.maths.precise import MAX_SPAN, Precise

        arithmetic = Precise()

        def entries(bits: int) -> tuple[list[Any], list[Any], list[Any]]:
            """The student's, the expected and the gaps; if shapes differ, only the second."""
            with mp.workprec(bits):
                at = Evaluator(self.model.definitions, point, arithmetic, SAMPLE_BUDGET)
                value, expected = _both(at, tree, other)
                self._budget -= (SAMPLE_BUDGET - at.budget) * (1 + (bits / 500) ** 2)
                if self._budget < 0:
                    raise LimitError(TOO_MUCH_WORK)
                got, wanted = [] if value is None else _entries(value), _entries(expected)
                return got, wanted, [abs(a - b) for a, b in zip(got, wanted, strict=False)]

        got, wanted, rough = entries(BASE_BITS)
        bits = BASE_BITS + 2 * arithmetic.span if arithmetic.span > 25 else BASE_BITS
        if bits > BASE_BITS:
            got, wanted, rough = entries(bits)
        if not all(map(mp.isfinite, wanted)):
            return "undefined"
        if got and all(map(mp.isfinite, got)):
            noise = (mp.ldexp(abs(each), -120 - arithmetic.span) for each in wanted)
            if all(gap <= least for gap, least in zip(rough, noise, strict=True)):
                return "equal"
            # Rounding noise shrinks as the precision rises. A real difference stays.
            fine = entries(bits + 150)[2]
            if not any(new * 2**40 > old > 0 for old, new in zip(rough, fine, strict=False)):
                return "equal"
        # At the most digits that we use, 1 - tanh(5000) still cancels to exactly 0.
        collapsed = got and not all(each and mp.isfinite(each) for each in [*got, *wanted])
        return "doubtful" if collapsed and arithmetic.span >= MAX_SPAN else "different"

    def _persists(self, tree: Node, other: Node, point: Any) -> bool:
        """A difference at one isolated point, such as x/|x| at 0, is not a mistake."""
        condition, verdicts = self.step.condition, []
        for direction in (1, -1):
            nearby = self._nudged(point, direction)
            if not condition or Evaluator(self.model.definitions, nearby)(condition) == 1:
                verdicts.append(self._compare(tree, other, nearby))
                if verdicts[-1] == "different":
                    return True
        return "equal" not in verdicts

    def _nudged(self, point: Any, direction: int) -> Point:
        nearby = dict(point)
        for count, (key, variable) in enumerate(self.key.exercise.variables.items()):
            if key in point and variable.range and not variable.integer:
                low, high = map(Evaluator({}, point), variable.range)
                value = np.asarray(point[key])
                uneven = np.sin(np.arange(value.size) + 7 * count + 1).reshape(value.shape)
                shift = direction * 1e-7 * (high - low) * uneven
                inside = (low <= value + shift) & (value + shift <= high)
                nearby[key] = np.where(inside, value + shift, value - shift)[()]
        return nearby


def _both(at: Evaluator, tree: Node, other: Node) -> tuple[Any, Any]:
    """The first is None if it does not have the shape of the second."""
    expected = at(other)
    try:
        return as_shape(at(tree), np.shape(expected)), expected
    except ShapeError:
        return None, expected


def _agree(at: Evaluator, tree: Node, other: Node) -> bool:
    value, expected = _both(at, tree, other)
    return value is not None and bool(_close(value, expected).all())


def _entries(value: Any) -> list[Any]:
    return value.ravel().tolist() if isinstance(value, np.ndarray) else [value]


def _close(value: Any, expected: Any) -> Any:
    with np.errstate(all="ignore"):
        return np.isfinite(expected) & (abs(value - expected) <= 1e-11 * abs(expected))
