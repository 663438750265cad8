"""The cases of a function step, and the sample points of formulas."""

import contextlib
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import numpy as np

from grader.exercise.types import Exercise, Step
from grader.exercise.values import model_of
from grader.key.draw import EXTREME_STYLES, draw_point, plan_sizes
from grader.key.rounding import rounding_errors
from grader.key.switches import near_switches
from grader.key.thresholds import near_thresholds
from grader.key.types import Cases, Output
from grader.maths.evaluate import Evaluator
from grader.maths.operations import OPERATIONS
from grader.maths.reliable import Reference, reference
from grader.maths.tree import MathsError, Node, name
from grader.packing import pack

TOLERANCE = 1e-6
# The floor under a tolerance, as a share of it times the output's typical size.
FLOOR = 1e-3
MAX_CASE_ENTRIES = 20_000
# Entries that one search for thresholds may compute. Its cases are cached, so it can be long.
SEARCH_BUDGET = 50_000_000
ARRAY_POINTS, SCALAR_POINTS = 24, 160
REDRAWS = 30
Point = dict[str, Any]
Case = tuple[Point, list[Reference]]


def sample_points(exercise: Exercise) -> list[Point]:
    """The simplest come first, since the first point where a formula fails is the one shown."""
    recipes = [
        ("small", "round"), ("unequal", "round"), ("reversed", "moderate"), ("equal", "wide"),
        ("unequal", "ends"), ("least", "round"), ("reversed", "zeros"), ("unequal", "low"),
        ("unequal", "high"), ("random", "wide"), ("equal", "ties"), ("random", "tiny"),
    ]  # fmt: skip
    recipes += [("random", "mixed")] * (ARRAY_POINTS - len(recipes))
    recipes += [("random", "round"), ("random", "ends"), *[("random", "mixed")] * 6] * (
        SCALAR_POINTS // 8
    )
    free = {key: each for key, each in exercise.variables.items() if not each.is_constant}
    scalars = [key for key, each in free.items() if each.shape == []]
    points = []
    for at, (plan, style) in enumerate(recipes):
        for attempt in range(REDRAWS):
            seed = f"point {at} {attempt}"
            sizes = plan_sizes(exercise.sizes, "random" if attempt else plan, seed)
            try:
                names = free if at < ARRAY_POINTS else scalars
                points.append(draw_point(exercise, names, sizes, style, seed))
                break
            except MathsError:
                continue
    return points + [
        each for step in exercise.steps for each in _rare_points(exercise, step, points)
    ]


def _rare_points(exercise: Exercise, step: Step, points: list[Point]) -> list[Point]:
    """More points for a formula whose `when` few of the usual ones meet."""
    condition, model = step.condition, model_of(exercise)
    if not condition or step.kind == "function" or model.reached(condition) & {*model.indices}:
        return []
    free = [key for key, each in exercise.variables.items() if not each.is_constant]
    found = [
        each for each in points[:ARRAY_POINTS] if Evaluator(model.definitions, each)(condition)
    ]
    usual = len(found)
    for seed in (f"{step.id} {attempt}" for attempt in range(100 * REDRAWS)):
        if len(found) >= ARRAY_POINTS / 3:
            break
        with contextlib.suppress(MathsError):
            point = draw_point(
                exercise, free, plan_sizes(exercise.sizes, "random", seed), "mixed", seed
            )
            if Evaluator(model.definitions, point)(condition):
                found.append(point)
    return found[usual:]


def recipes_for(sizes: list[str], *, few: bool) -> list[tuple[str, str]]:
    """Simplest first, with a small case in each style, so the case shown needs little shrinking."""
    plans = ["small", "unequal", "reversed", "least", *(f"least {size}" for size in sizes[:6])]
    return [
        *((plan, "round") for plan in plans),
        *(("small", style) for style in EXTREME_STYLES),
        *(("unequal", style) for style in ("moderate", "ends", "rows", "wide", "zeros")),
        ("equal", "ties"), ("small", "level"), ("unequal", "level"),
        ("equal", "moderate"), ("equal", "rows"), ("reversed", "large"),
        *[("random", "mixed")] * (6 if few else 80),
        ("most", "sweep"), ("equal", "sweep"), ("most", "moderate"), ("most", "wide"),
    ]  # fmt: skip


def drawn_points(
    exercise: Exercise, step: Step, trees: list[Node], seed: str
) -> Iterator[Iterator[Point]]:
    """For each recipe, its attempts: points in the domain that meet the step's `when`."""
    model = model_of(exercise)
    wanted = [*trees, *map(name, step.arguments), *filter(None, [step.condition])]
    reached = set().union(*map(model.reached, wanted))
    names = [key for key, each in exercise.variables.items() if key in reached]
    names = [key for key in names if not exercise.variables[key].is_constant]
    for key in names:
        variable = exercise.variables[key]
        reached = reached.union(
            *(end.names for end in (*(variable.shape or ()), *(variable.range or ())))
        )
    bounds = {size: ends for size, ends in exercise.sizes.items() if size in reached}

    def attempts(at: int, plan: str, style: str) -> Iterator[Point]:
        for attempt in range(REDRAWS):
            own = f"{seed} {step.id} {at} {attempt}"
            sizes = plan_sizes(bounds, "random" if attempt > REDRAWS // 3 else plan, own)
            try:
                point = draw_point(exercise, names, sizes, style if attempt < 20 else "mixed", own)
                holds = not step.condition or Evaluator(model.definitions, point)(step.condition)
            except MathsError:
                continue
            if holds and sum(map(np.size, point.values())) <= MAX_CASE_ENTRIES:
                yield _labels_as_ints(exercise, point) if at % 2 else point

    # One case of arrays tries many values at once, unless a condition hides most of them.
    few = any(exercise.variables[key].shape != [] for key in names)
    few &= not any(map(model.is_piecewise, trees))
    for at, recipe in enumerate(recipes_for(list(bounds), few=few)):
        yield attempts(at, *recipe)


def _labels_as_ints(exercise: Exercise, point: Point) -> Point:
    for key, value in point.items():
        variable = exercise.variables.get(key)
        if variable and not variable.range and not np.any(np.mod(variable.choices, 1)):
            point[key] = value.astype(int) if np.ndim(value) else int(value)
    return point


def case_at(exercise: Exercise, step: Step, point: Point) -> Case | None:
    """The point with its arguments, and the references. None where no one answer is right."""
    point = dict(point)
    for key in step.arguments:
        if key not in point:
            value = reference(name(key), exercise.definitions, point, 1e-12).value
            root = OPERATIONS.get(exercise.definitions[key].op)
            is_whole = exercise.variables[key].integer if key in exercise.variables else False
            value = value.astype(int) if is_whole or (root and root.kind == "count") else value
            point[key] = value if value.ndim else value.item()
    references = [
        reference(tree, exercise.definitions, point, 1e-12) for tree in step.answers.values()
    ]
    values = [*(each.value for each in references), *(point[key] for key in step.arguments)]
    usable = all(np.isfinite(value).all() for value in values)
    return (point, references) if usable and not any(r.borderline for r in references) else None


def _all_attempts(exercise: Exercise, step: Step, seed: str) -> Iterator[Iterable[Point]]:
    trees, model = list(step.answers.values()), model_of(exercise)
    yield from drawn_points(exercise, step, trees, seed)
    recipes = list(drawn_points(exercise, step, trees, seed))
    # The smallest sizes, and the largest: it takes many entries to have an outlier.
    bases = [*islice(recipes[0], 1), *islice(recipes[-1], 1)]
    near = [near_switches(exercise, model, trees, base, (1e-3,)) for base in bases[:1]]
    near += [near_thresholds(exercise, model, trees, base, SEARCH_BUDGET) for base in bases]
    for point in chain(*near):
        if not step.condition or Evaluator(model.definitions, point)(step.condition):
            yield [point]


def build_cases(exercise: Exercise, step: Step, seed: str) -> Cases:
    cases: dict[bytes, Case] = {}
    for attempts in _all_attempts(exercise, step, seed):
        for point in attempts:
            try:
                case = case_at(exercise, step, point)
            except MathsError as error:
                sizes = ", ".join(f"{key} = {point[key]}" for key in exercise.sizes if key in point)
                raise MathsError(f"{error} Narrow the sizes or add `when`: {sizes}.") from None
            if case:
                cases.setdefault(pack([case[0][key] for key in step.arguments]), case)
                break
    if not cases:
        raise MathsError("No input gives a finite answer. Check the ranges and `when`.")
    return assemble(exercise, step, list(cases.values()))


def assemble(exercise: Exercise, step: Step, cases: list[Case], like: Cases | None = None) -> Cases:
    """`like` lends its floors, so that a few more cases are marked as strictly as the rest."""
    tolerance = TOLERANCE if step.margin is None else max(step.margin, 1e-12)
    outputs = {}
    for at, part in enumerate(step.answers):
        references = [case[1][at] for case in cases]
        largest = [float(abs(each.value).max(initial=0)) for each in references]
        ranked = sorted(filter(None, largest)) or [1.0]
        floor = like.outputs[part].floor if like else FLOOR * tolerance * ranked[len(ranked) // 2]
        value, low, high = (
            np.concatenate([np.ravel(each[field]) for each in references]) for field in range(3)
        )
        # An entry that cancels to nearly 0 keeps the rounding error of its neighbours.
        beside = np.repeat(largest, [each.value.size for each in references]) * 1e-11
        slack = tolerance * abs(value) + floor + beside
        if step.margin is None:  # an author who sets a tolerance means it
            exact = ((point, each[at].value) for point, each in cases)
            errors = [*map(np.ravel, rounding_errors(exercise, step.answers[part], exact))]
            scale = abs(like.outputs[part].value).max(initial=0) if like else max(largest)
            slack += np.minimum(np.concatenate(errors), tolerance * scale)
        if step.margin is None and not (value % 1).any() and ranked[0] < 2**53:
            slack = np.minimum(slack, 0.25 + beside)  # a count is never right when it is off by one
        shapes = [each.value.shape for each in references]
        outputs[part] = Output(shapes, value, low - slack, high + slack, floor)
    arguments = [[point[key] for key in step.arguments] for point, _ in cases]
    return Cases(pack(arguments), pack([point for point, _ in cases]), outputs)
