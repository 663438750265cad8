"""The key: everything that marking needs, as plain data."""

from functools import cached_property
from typing import Any

from msgspec import Struct

from grader.exercise.types import Exercise
from grader.packing import unpack


class Output(Struct):
    """One output of a function over all the cases, flattened and joined end to end."""

    shapes: list[tuple[int, ...]]
    value: Any
    # The least and the most that each entry may be, tolerance included.
    low: Any
    high: Any
    # Differences under this never matter.
    floor: float


class Cases(Struct):
    """Packed, because right code needs neither the arguments nor the points unpacked here."""

    arguments: bytes
    points: bytes
    outputs: dict[str, Output]


class Key(Struct, dict=True):
    exercise: Exercise
    # Of the exercise's file, the course's settings and the files that the exercise names.
    hash: str
    # Packed sample points for formulas. Only the first have values for arrays.
    points: bytes
    cases: dict[str, Cases]

    @cached_property
    def sample_points(self) -> list[dict[str, Any]]:
        points: list[dict[str, Any]] = unpack(self.points)
        return points

    @cached_property
    def memo(self) -> dict[Any, Any]:
        """What this process has worked out from the key, for the next step or student."""
        return {}
