"""A student's own numbers. They come from a hash, so every machine draws the same ones."""

import math
from decimal import Decimal
from typing import NamedTuple

from grader.exercise.schema import Grid, Option
from grader.exercise.types import Exercise, Step
from grader.files import digest
from grader.maths.tree import MathsError, Node, node, number

ATTEMPTS = 500


class Variant(NamedTuple):
    # None for the values as the author wrote them.
    student: str | None = None
    values: dict[str, Node] = {}
    seed: str = ""
    # Goes on the sheet, and changes when the numbers do.
    code: str | None = None

    def options(self, step: Step) -> list[Option]:
        if not step.shuffle or self.student is None:
            return step.options
        # By position, so that rewording an option does not move the others.
        order = sorted(range(len(step.options)), key=lambda at: digest(self.seed, step.id, str(at)))
        return [step.options[at] for at in order]


def student_id(typed: str) -> str:
    """An id is the same in any letter case, and however its accents were encoded."""
    import unicodedata

    return " ".join(unicodedata.normalize("NFKC", typed).casefold().split())


def variant_for(exercise: Exercise, student: str | None) -> Variant:
    if student is None or not exercise.varies:
        return Variant()
    student = student_id(student)
    seed = digest(exercise.seed or "", exercise.name, student)
    for attempt in range(ATTEMPTS):
        values = {
            key: _draw(each.vary, each.value, f"{seed} {attempt} {key}")
            for key, each in exercise.variables.items()
            if each.vary and each.value
        }
        if _meets_requirements(exercise, values):
            return Variant(student, values, seed, digest(seed, *map(repr, values.values()))[:8])
    raise MathsError(f"None of {ATTEMPTS} variants meets `require`. Loosen it, or widen `vary`.")


def _meets_requirements(exercise: Exercise, values: dict[str, Node]) -> bool:
    if not exercise.require:
        return True
    from grader.exercise.values import setting

    found = map(setting(exercise, values).reference, exercise.require)
    return all((each.value == 1).all() for each in found)


def _draw(vary: list[Node] | Grid, like: Node, seed: str) -> Node:
    chance = int(digest(seed), 16)
    if isinstance(vary, list):
        return vary[chance % len(vary)]
    if like.op == "list":
        return node("list", *(_draw(vary, row, f"{seed} {at}") for at, row in enumerate(like.args)))
    start, stop, step = (Decimal(str(each)) for each in (vary.start, vary.to, vary.step))
    return number(str(start + step * (chance % (math.floor((stop - start) / step) + 1))))
