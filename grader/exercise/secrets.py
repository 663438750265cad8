"""What only hidden steps use, and so must not reach a student."""

from grader.exercise.types import Exercise, Step
from grader.exercise.values import SLOT, model_of
from grader.maths.tree import Node, name


def step_texts(step: Step) -> list[str]:
    options = [text for each in step.options for text in (each.text, each.feedback)]
    return [
        step.prompt,
        step.starter or "",
        step.explanation,
        *step.hints,
        *options,
        *(m.feedback for m in step.foreseen),
    ]


def _slots(texts: list[str]) -> list[Node]:
    return [name(slot) for text in texts for slot in SLOT.findall(text)]


def shown_slots(step: Step) -> list[Node]:
    """The values that even a hidden step shows."""
    return _slots([step.prompt, step.starter or "", *(each.text for each in step.options)])


def _trees(step: Step) -> list[Node]:
    wrong = [tree for each in step.foreseen for tree in each.answers.values()]
    listed = map(name, [*(step.using or ()), *step.arguments, *step.changed, *step.references])
    return [
        *step.written.values(), *wrong, *listed, *step.changed.values(),
        *filter(None, [step.condition]), *_slots(step_texts(step)),
    ]  # fmt: skip


def secret_names(exercise: Exercise) -> set[str]:
    """The definitions and constants that nothing visible needs."""
    if not any(step.hidden for step in exercise.steps):
        return set()
    visible = [*_slots([exercise.title, exercise.intro]), *exercise.require]
    visible += [name(key) for key, each in exercise.variables.items() if each.vary]
    for step in exercise.steps:
        if not step.hidden:
            visible += _trees(step)
        elif slots := shown_slots(step):
            visible += [*slots, *map(name, step.changed), *step.changed.values()]
    for plot in exercise.plots:
        visible += [*plot.curves.values(), *plot.points.values(), name(plot.keys.x)]
        visible += filter(None, [plot.boundary])
    model = model_of(exercise)
    model.definitions |= exercise.written
    return exercise.definitions.keys() - set().union(*map(model.reached, visible))
