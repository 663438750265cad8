"""The concrete values that number steps and prompts use."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from grader.exercise.types import Exercise
from grader.maths.arrays import whole
from grader.maths.evaluate import Evaluator, describe_shape
from grader.maths.model import Model
from grader.maths.reliable import Reference, reference
from grader.maths.tree import MathsError, Node, node, number

# {{name}} in a prompt.
SLOT = re.compile(r"\{\{\s*([^\W\d]\w*)\s*\}\}")


class Setting(NamedTuple):
    """Definitions in which each variable is defined as its value; and the sizes that follow."""

    definitions: dict[str, Node]
    sizes: dict[str, int]

    def reference(self, tree: Node) -> Reference:
        return reference(tree, self.definitions, self.sizes)


def model_of(exercise: Exercise, values: Mapping[str, Node] | None = None) -> Model:
    """`values` are a variant's. Those of constants replace their definitions."""
    constants = {key: value for key, value in (values or {}).items() if key in exercise.definitions}
    definitions = exercise.definitions | constants
    return Model(exercise.probe, definitions, exercise.sizes, exercise.indices, exercise.slopes)


def literal(value: Any) -> Node:
    return node("list", *map(literal, value)) if np.ndim(value) else number(float(value))


def setting(
    exercise: Exercise, values: Mapping[str, Node], changes: Mapping[str, Node] | None = None
) -> Setting:
    """`values` are a variant's and `changes` a step's `with`, which may refer to the model."""
    given = {key: each.value for key, each in exercise.variables.items() if each.value}
    definitions = {**given, **exercise.definitions, **values}
    if changes:
        before = setting(exercise, values)
        for key, tree in changes.items():
            definitions[key] = literal(before.reference(tree).value) if tree.names else tree
    sizes = {key: low for key, (low, high) in exercise.sizes.items() if low == high}
    # Changed values come first: a longer z makes C longer, whatever the other values have.
    for key in dict.fromkeys([*(changes or ()), *given]):
        variable = exercise.variables.get(key)
        if variable and variable.shape:
            shape = np.shape(Evaluator({}, {})(definitions[key]))
            match_sizes(key, variable.shape, shape, sizes, strict=not changes)
    return Setting(definitions, sizes)


def match_sizes(
    key: str, declared: list[Node], shape: tuple[int, ...], sizes: dict[str, int], *, strict: bool
) -> None:
    fits = len(declared) == len(shape)
    for tree, length in zip(declared, shape, strict=False):
        unknown = sorted(tree.names - sizes.keys())
        if len(unknown) == 1:
            # A size in arithmetic, as in H + 1: try each value that could fit.
            candidates = np.arange(1, 10 * length + 20)
            lengths = Evaluator({}, {**sizes, unknown[0]: candidates})(tree)
            if (lengths == length).any():
                sizes[unknown[0]] = int(candidates[lengths == length][0])
        if strict and len(unknown) < 2:
            fits &= tree.names <= sizes.keys() and whole(Evaluator({}, sizes)(tree)) == length
    if not fits:
        raise MathsError(
            f"The value of {key} is {describe_shape(shape)}, which does not fit its shape and the "
            "other values. Change one of them."
        )
