"""The key: everything that marking needs, as plain data."""

from typing import Any

from msgspec import Struct

from grader.exercise.types import Exercise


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
