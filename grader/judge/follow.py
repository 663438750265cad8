"""Follow-through: a later number may be worked from the student's own earlier ones."""

import contextlib
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from grader.exercise.types import Step
from grader.exercise.values import Setting
from grader.judge.paper import Paper
from grader.maths.evaluate import Evaluator
from grader.maths.tree import MathsError, Node, name, substitute, walk

# A student may have used any mix of their latest values and the exact ones.
MAX_CARRIED = 7


class Carried(NamedTuple):
    step: str
    # What the step asked for, with names followed down to the expression that they stand for.
    tree: Node
    value: Any
    setting: Setting
    accepted: bool
    # Zero, a copy of a given value, or worked from such a value.
    dodge: bool


def _resolved(tree: Node, paper: Paper, setting: Setting) -> Node:
    given = paper.exercise.variables
    while tree.op == "name" and tree.text in setting.definitions and tree.text not in given:
        tree = setting.definitions[tree.text]
    return tree


def carry(paper: Paper, step: Step, value: Any, *, accepted: bool, is_dodge: bool) -> None:
    setting = paper.setting(step)
    tree = _resolved(step.answers[""], paper, setting)
    if tree.args and tree.names:  # a given value is not the student's to change
        dodge = not accepted and (is_dodge or _is_given(paper, setting, value))
        paper.carried.append(Carried(step.id, tree, value, setting, accepted, dodge))


def _is_given(paper: Paper, setting: Setting, value: Any) -> bool:
    at = Evaluator(setting.definitions, setting.sizes)
    given = (key for key in paper.exercise.variables if key in setting.definitions)
    return any(np.array_equal(at(setting.definitions[key]), value) for key in given)


def routes(paper: Paper, step: Step, is_near: Callable[[Any], bool]) -> Iterator[list[Carried]]:
    """The sets of earlier values that give the student's answer; the most creditable first."""
    setting, answer = paper.setting(step), step.answers[""]
    below = set(walk(answer, setting.definitions)) - {_resolved(answer, paper, setting)}
    # In `with: {w: w_new}`, the new w may be the student's own w_new.
    plain = paper.setting(None)
    changes = {key: tree for key, tree in step.changed.items() if tree.names and name(key) in below}
    behind = {part for tree in changes.values() for part in walk(tree, plain.definitions)}
    direct, earlier = _latest(paper, below, setting), _latest(paper, behind, plain)

    def knowing(mix: list[Carried]) -> Evaluator:
        at, before = _knowing(setting, mix, direct), _knowing(plain, mix, earlier)
        if before.known:
            at.known |= {name(key): before(tree) for key, tree in changes.items()}
        return at

    usable = [each for each in paper.carried if each.step in direct | earlier][-MAX_CARRIED:]
    mixes = [list(mix) for size in range(len(usable)) for mix in combinations(usable, size + 1)]
    mixes.sort(key=lambda mix: (any(c.dodge for c in mix), not all(c.accepted for c in mix)))
    for mix in mixes:
        with contextlib.suppress(MathsError):  # a wrong value may be no position or size
            if any(is_near(np.asarray(at(answer))) for at in _ways(paper, setting, mix, knowing)):
                yield mix


def _latest(paper: Paper, parts: set[Node], setting: Setting) -> set[str]:
    """The step that last gave each of these parts a value, from the same inputs."""
    fitting = (c for c in paper.carried if c.tree in parts and _same_inputs(c, setting))
    return set({each.tree: each.step for each in fitting}.values())


def _knowing(setting: Setting, mix: list[Carried], steps: set[str]) -> Evaluator:
    at = Evaluator(setting.definitions, setting.sizes)
    at.known = {each.tree: each.value[()] for each in mix if each.step in steps}
    return at


def _ways(
    paper: Paper,
    setting: Setting,
    mix: list[Carried],
    knowing: Callable[[list[Carried]], Evaluator],
) -> Iterator[Evaluator]:
    yield knowing(mix)
    # They may use their p everywhere but in the sigmoid's slope, which they take at their z.
    for key, tree in setting.definitions.items():
        slope = paper.exercise.slopes.get(f"{tree.op} 0")
        others = [each for each in mix if each.tree is not tree]
        if slope and slope.names == {"out"} and 0 < len(others) < len(mix):
            own, at = substitute(slope, {name("out"): name(key)}), knowing(mix)
            at.known[own] = knowing(others)(own)
            yield at


def _same_inputs(carried: Carried, setting: Setting) -> bool:
    then, now = carried.setting.definitions, setting.definitions
    names = (part.text for part in walk(carried.tree, now) if part.op == "name")
    return all(then.get(each) is now.get(each) for each in names)
