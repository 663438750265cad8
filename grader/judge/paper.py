"""What the judges share while they mark one submission."""

from __future__ import annotations

import re
from functools import cached_property
from typing import TYPE_CHECKING, Any

from grader.exercise.types import Exercise, Step
from grader.judge.result import StepResult
from grader.key.types import Key
from grader.key.variant import Variant, variant_for
from grader.maths.tree import name
from grader.submission.sheet import Sheet

if TYPE_CHECKING:
    from grader.exercise.values import Setting
    from grader.judge.follow import Carried
    from grader.maths.model import Model


class Paper:
    def __init__(self, key: Key, variant: Variant, *, pictures: bool = False) -> None:
        self.key, self.exercise, self.variant, self.pictures = key, key.exercise, variant, pictures
        self.results: dict[str, StepResult] = {}
        self.carried: list[Carried] = []

    @cached_property
    def _plain_setting(self) -> Setting:
        from grader.exercise.values import setting

        return setting(self.exercise, self.variant.values)

    def setting(self, step: Step | None) -> Setting:
        from grader.exercise.values import setting

        if step and step.changed:
            return setting(self.exercise, self.variant.values, step.changed)
        return self._plain_setting

    def model(self, step: Step) -> Model:
        """In a visible step, a secret name is unknown, as it is in a handout."""
        from grader.exercise.secrets import secret_names
        from grader.exercise.values import model_of

        model = model_of(self.exercise, self.variant.values)
        for secret in () if step.hidden else secret_names(self.exercise):
            del model.definitions[secret]
        return model

    @cached_property
    def shown_names(self) -> set[str]:
        """The names that a student has seen. Feedback must not speak of the author's own."""
        steps = self.exercise.steps
        words = [word for step in steps for word in (step.id, *step.arguments, *(step.using or ()))]
        texts = " ".join([self.exercise.intro, *(step.prompt for step in steps)])
        in_maths = re.sub(
            r"\{\{\w+\}\}|[_{}]", "", " ".join(re.findall(r"[$`]([^$`]+)[$`]", texts))
        )
        shown = {*words, *re.findall(r"[A-Za-z]+\d*", in_maths)}
        names = {*self.exercise.definitions, *self.exercise.indices}
        return {each for each in names if {each, each.replace("_", "")} & shown} | {
            *self.exercise.variables
        }

    def filled(self, text: str, step: Step | None = None) -> str:
        """An author's text, with a value for each {{name}}."""
        if "{{" not in text:
            return text
        from grader.exercise.values import SLOT

        def value(slot: Any) -> str:
            found = self.setting(step).reference(name(slot[1])).value
            in_maths = text[: slot.start()].replace("$$", "$").replace("\\$", "").count("$") % 2
            return _written(found, 12 if slot[1] in self.exercise.variables else 6, in_maths)

        return SLOT.sub(value, text)


def allowed_names(paper: Paper, step: Step) -> list[str]:
    exercise = paper.exercise
    listed = [*exercise.variables, *exercise.indices] if step.using is None else step.using
    return list(dict.fromkeys([*listed, *exercise.sizes]))


def useful_names(paper: Paper, step: Step) -> list[str]:
    """The allowed names, less the sizes that have nothing to do with the step."""
    exercise = paper.exercise
    listed = [each for each in allowed_names(paper, step) if each not in exercise.sizes]
    behind = set().union(*(paper.model(step).reached(name(each)) for each in listed))
    shapes = [exercise.variables[each].shape or [] for each in behind & exercise.variables.keys()]
    named = behind.union(step.using or (), *(length.names for shape in shapes for length in shape))
    named = named.union(*(tree.names for tree in step.written.values() if not step.hidden))
    return [*listed, *(size for size in exercise.sizes if size in named)]


def _written(value: Any, digits: int, in_maths: int) -> str:
    from grader.maths.printing import value_text

    if not in_maths or value.ndim not in (1, 2):
        return value_text(value, digits)
    if value.ndim == 1:
        return f"({value_text(value, digits)[1:-1]})"
    rows = (" & ".join(value_text(entry, digits) for entry in row) for row in value)
    return "\\begin{bmatrix} " + " \\\\ ".join(rows) + " \\end{bmatrix}"


def variant_seen(exercise: Exercise, sheet: object, student: str | None) -> Variant:
    """The numbers that a sheet should be for. It remembers whose it is."""
    named = sheet.student if isinstance(sheet, Sheet) else None
    # Without a seed the course does not ask for variants, and the written values are everyone's.
    if isinstance(sheet, Sheet) and not named and exercise.seed is None:
        return Variant()
    return variant_for(exercise, student or named)
