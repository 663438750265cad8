"""Drawing points from the declared domains, in the styles that expose mistakes.

Only `Random.random` is used: it is the one stream that Python promises never to change.
"""

import math
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, TypeVar

import numpy as np

from grader.exercise.types import Exercise, Variable
from grader.maths.arrays import dimensions
from grader.maths.evaluate import Evaluator
from grader.maths.tree import ShapeError

EXTREME_STYLES = (
    "zeros",
    "ends",
    "low",
    "high",
    "rows",
    "ties",
    "tiny",
    "large",
    "close",
    "wide",
    "ladder",
)
_MIXED_STYLES = ("moderate", "moderate", "wide", "wide", "wide", "ladder", "round", *EXTREME_STYLES)
T = TypeVar("T")


def pick(rng: Random, options: Sequence[T]) -> T:
    return options[int(rng.random() * len(options))]


def shuffled(rng: Random, items: Iterable[T]) -> list[T]:
    return sorted(items, key=lambda _: rng.random())


def plan_sizes(bounds: dict[str, list[int]], plan: str, seed: str) -> dict[str, int]:
    """Sizes by a plan: small, equal, unequal, reversed, least, most, random, or one size's name."""
    rng, sizes = Random(seed), {}
    for at, (size, (low, high)) in enumerate(bounds.items()):
        wanted = {
            "small": 2,
            "equal": 3,
            "unequal": 2 + at % 4,
            "reversed": 2 + (len(bounds) - at) % 4 if at or len(bounds) > 1 else 4,
            "least": low,
            "most": high,
            "random": pick(rng, range(low, min(high, low + 5) + 1)),
        }.get(plan, low if plan == f"least {size}" else 2 + (at + 1) % 3)
        sizes[size] = min(max(wanted, low), high)
    return sizes


def draw_point(
    exercise: Exercise, names: Iterable[str], sizes: dict[str, int], style: str, seed: str
) -> dict[str, Any]:
    """Each variable has its own stream, so adding one does not change the others."""
    point: dict[str, Any] = dict(sizes)
    of_sizes, rng = Evaluator({}, sizes), Random(seed)
    any_shape = [pick(rng, (2, 3, 2, 1)) for _ in range(pick(rng, (1, 2, 3)))]
    any_shape = [12, 10] if style == "sweep" else any_shape
    for key in names:
        variable, rng = exercise.variables[key], Random(f"{seed} {key}")
        lengths = any_shape if variable.shape is None else map(of_sizes, variable.shape)
        shape = dimensions(*lengths)
        if min(shape, default=1) < 1:
            raise ShapeError(f"{key} has no entries at these sizes.")
        own = {"mixed": pick(rng, _MIXED_STYLES), "sweep": "ladder"}.get(style, style)
        ends = [float(of_sizes(end)) for end in variable.range or ()]
        value = np.reshape(_entries(variable, ends, shape, own, rng), shape)
        point[key] = value if shape else value.item()
    return point


def _entries(
    variable: Variable, ends: list[float], shape: tuple[int, ...], style: str, rng: Random
) -> Any:
    count = math.prod(shape)
    if variable.one_hot:
        return np.eye(shape[-1])[_discrete(range(shape[-1]), count // shape[-1], style, rng)]
    if variable.choices or variable.integer:
        options = variable.choices or range(math.ceil(ends[0]), math.floor(ends[1]) + 1)
        if not options or (variable.distinct and len(options) < count):
            raise ShapeError("There are too few values to choose from.")
        entries = _discrete(options, count, "round" if variable.distinct else style, rng)
        return np.array(entries, int if variable.integer else float)
    entries = _continuous(ends[0], ends[1], shape, style, rng)
    for _ in range(20):
        if not variable.distinct or len(set(entries)) == count:
            return entries
        entries = [ends[0] + rng.random() * (ends[1] - ends[0]) for _ in entries]
    raise ShapeError("The range is too narrow for distinct values.")


def _discrete(options: Sequence[T], count: int, style: str, rng: Random) -> list[T]:
    if style in ("low", "high", "ties", "level"):
        return [{"low": options[0], "high": options[-1]}.get(style, pick(rng, options))] * count
    if style == "ends":
        return [pick(rng, (options[0], options[-1])) for _ in range(count)]
    if style in ("round", "moderate", "tiny"):
        # As many different ones as fit, from those nearest to the middle or to 0.
        middle = options.index(0) if 0 in options else 0
        reach = max(count, 10)
        near = shuffled(rng, options[max(middle - reach, 0) : middle + reach])
        return shuffled(rng, (near[at % len(near)] for at in range(count)))
    return [pick(rng, options) for _ in range(count)]


def _continuous(
    low: float, high: float, shape: tuple[int, ...], style: str, rng: Random
) -> list[float]:
    count, row = math.prod(shape), shape[-1] if shape else 1

    def within(reach: float) -> tuple[float, float]:
        """The part of the range near 0, or near its end that is nearest 0."""
        centre = min(max(0.0, low), high)
        return max(low, centre - reach), min(high, centre + reach)

    def uniform(start: float, stop: float, figures: int = 4) -> float:
        places = figures - 1 - math.floor(math.log10(stop - start)) if stop > start else 300
        return min(max(round(start + rng.random() * (stop - start), places), low), high)

    usual = within(3) if high - low < 1e4 * 3 or low <= 0 <= high else (low, high)
    near = min((usual[1] - usual[0]) / 2, (high - low) / 50)
    if style in ("round", "zeros", "ties", "level"):
        grid = shuffled(rng, round_numbers(*usual))
        # Repeated entries are exact in binary, so that right code finds them equal to their mean.
        unit = 2.0 ** math.floor(math.log2((usual[1] - usual[0]) / 8))
        first, last = math.ceil(low / unit), math.floor(high / unit)
        pair = [unit * min(max(round(each / unit), first), last) for each in grid[:2]]
        few = {"level": pair[:1], "ties": pair, "zeros": [within(0)[0], *pair]}
        grid = few.get(style, grid)
        return shuffled(rng, (grid[at % len(grid)] for at in range(count)))
    if style == "ends":
        first = pick(rng, (0, 1))
        return shuffled(rng, ((low, high)[(first + at) % 2] for at in range(count)))
    if style == "rows":
        bands = [(low, low + near), (high - near, high), usual]
        return [uniform(*bands[at // row % 3], 2) for at in range(count)]
    if style == "ladder":
        # Every order of magnitude, evenly, measured from the part of the range nearest 0.
        centre = within(0)[0]
        rungs = []
        for at in range(count):
            end = pick(rng, [each for each in (low, high) if each != centre])
            least = min(abs(end - centre), 1) / 10
            size = least * (abs(end - centre) / least) ** ((at + rng.random()) / count)
            rungs.append(
                min(max(centre + math.copysign(float(f"{size:.2g}"), end - centre), low), high)
            )
        return shuffled(rng, rungs)
    if style == "wide" and low > 0 and high > 100 * low:
        drawn = (float(f"{low * (high / low) ** rng.random():.3g}") for _ in range(count))
        return [min(max(each, low), high) for each in drawn]
    centre = uniform(*usual, 2)
    start, stop = {
        "low": (low, low + near),
        "high": (high - near, high),
        # Arrays stop at 1e-3: below that, a harmless 1e-12 would show in a product of norms.
        "tiny": within((usual[1] - usual[0]) / (1e3 if shape else pick(rng, (1e3, 1e4, 1e5, 1e6)))),
        "large": within(pick(rng, (15, 40, 120))),
        "close": (centre, min(centre + near / 20, high)),
        "wide": (low, high),
    }.get(style, usual)
    return [uniform(start, stop, 4 if style == "moderate" else 3) for _ in range(count)]


def round_numbers(low: float, high: float) -> list[float]:
    """At least six short decimals in the range. 0 and 1 hide mistakes, so they are left out."""
    power = math.ceil(math.log10(high - low))
    for places in range(-power, 3 - power):
        for step in (10.0**-places, 10.0**-places / 2):
            grid = range(math.ceil(low / step), math.floor(high / step) + 1)
            numbers = [round(at * step, places + 1) for at in grid]
            numbers = [each for each in numbers if low <= each <= high and each not in (0, 1)]
            if len(numbers) >= 6:
                return numbers
    return [low, high]
