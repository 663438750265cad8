"""Where counting starts: from 1 on paper, and from 0 in Python.

A sum's letter runs between the limits that are written. A letter without limits, such as a declared
index, just names a position, so it has the value that its place calls for. Which places count from
where is known only once the whole expression has been read.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice, product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from grader.maths.evaluate import Evaluator
from grader.maths.model import PROBE_BUDGET, Model
from grader.maths.tree import (
    COMPARISONS,
    NONE,
    ONE,
    ZERO,
    MathsError,
    Node,
    ShapeError,
    name,
    node,
    number,
    walk,
)

if TYPE_CHECKING:
    from grader.maths.parser import Parser

_TESTS = ("delta", *COMPARISONS)
_ENTRIES = ("subscript", "index")
_SUMS = ("series", "summation")


class Starts(NamedTuple):
    """What the first position is called in each kind of place."""

    subscripts: int
    brackets: int
    elsewhere: int

    def of(self, entry: Node) -> int:
        return self.subscripts if entry.op == "subscript" else self.brackets


class Letter(NamedTuple):
    name: str
    # Its value at the first position, if it stands for a position at all.
    start: int | None
    has_limits: bool


Letters = frozenset[Letter]


def counted(parser: Parser, tree: Node) -> Node:
    """The tree with each position, and the limits of each sum, settled."""
    model, parts = parser.model, walk(tree)
    if not any(part.op in ("subscript", "series") or part.text in model.indices for part in parts):
        return tree
    sums = [part for part in parts if part.op in _SUMS]
    limited = {each.text for each in sums if each.args[1] is not NONE}
    free = model.indices.keys() - limited | {each.text for each in sums if each.args[1] is NONE}
    firsts = {each.args[1] for each in sums}
    bracketed = set().union(*(at.names for p in parts if p.op == "index" for at in p.args[1:]))
    is_python = (
        bracketed & free
        or (bracketed & limited and ONE not in firsts)
        or any(each.op == "summation" for each in sums)
        or {"arange", "subscript", "series"} & {part.op for part in parts} == {"arange"}
    )
    usual = _Counter(parser, Starts(1, 0, 0 if is_python else 1)).whole(tree)
    if parser.strict and not is_python and not any(p.op in ("subscript", "series") for p in parts):
        _require_no_start(model, usual, _Counter(parser, Starts(1, 0, 0)).whole(tree))
    # Some people's subscripts start at 0, and some people's brackets at 1. Their limits show it.
    from_label = ONE not in firsts and any(_runs_from_a_label(model, each) for each in sums)
    if ZERO in firsts or from_label:
        other = _Counter(parser, Starts(0, 0, 0)).whole(tree)
    elif bracketed & {each.text for each in sums if each.op == "series"} & limited:
        other = _Counter(parser, Starts(1, 1, 1)).whole(tree)
    else:
        return usual
    if other is usual or not _stays_inside(model, other):
        return usual
    if not _stays_inside(model, usual):
        return other
    return other if from_label != parser.other_way("start", conventional=True) else usual


def _runs_from_a_label(model: Model, total: Node) -> bool:
    """Whether a sum starts at t, or measures k - t, for a variable t that counts from 0."""
    body, first, _ = total.args
    gaps = [part for part in walk(body) if part.op == "sub" and name(total.text) in part.args]
    ends = [first] if first is not NONE else [arg for gap in gaps for arg in gap.args]
    # A whole number is probed at its least value.
    given = set().union(*(end.names for end in ends)) - model.indices.keys()
    return total.op == "series" and any(np.array_equal(model.probe.get(t, 1), 0) for t in given)


def _require_no_start(model: Model, from_one: Node, from_zero: Node) -> None:
    """An author's `t > 0` could mean either, and a wrong guess would make a wrong key."""
    indices = sorted(from_one.names & model.indices.keys())
    ranges = [range(model.probe[model.indices[index]]) for index in indices]
    for positions in islice(product(*ranges), 200) if from_one is not from_zero else ():
        at = Evaluator(model.definitions, model.probe | dict(zip(indices, positions, strict=True)))
        if not np.array_equal(at(model.expand(from_one)), at(model.expand(from_zero)), True):
            raise MathsError(
                f"It is unclear where {indices[0]} starts counting. To use it as a number, declare "
                f"it as a variable: {{range: [0, {model.indices[indices[0]]} - 1], integer: true}}."
            )


def _stays_inside(model: Model, tree: Node) -> bool:
    last = {index: model.probe[size] - 1 for index, size in model.indices.items()}
    try:
        for ends in (dict.fromkeys(last, 0), last):
            Evaluator(model.definitions, model.probe | ends, budget=PROBE_BUDGET)(
                model.expand(tree)
            )
    except ShapeError:
        return False
    return True


def _places(body: Node, letter: str) -> Iterator[tuple[Node, int]]:
    """Each entry, and the axis of it, that has the letter alone as its position."""
    for part in walk(body):
        if part.op in _ENTRIES and name(letter) in part.args[1:]:
            axes = [at for at in part.args[1:] if at is not NONE]
            yield part, axes.index(name(letter))


class _Counter:
    def __init__(self, parser: Parser, starts: Starts) -> None:
        self.parser, self.model, self.starts = parser, parser.model, starts
        # Parts are shared, as in M^9, so each is done once.
        self.part: Callable[[Node, Letters, int], Node] = cache(self._part)

    def whole(self, tree: Node) -> Node:
        declared = frozenset(Letter(index, 0, False) for index in self.model.indices)
        return self.part(tree, declared, self.starts.elsewhere)

    def _part(self, tree: Node, letters: Letters, start: int) -> Node:
        """`start` is where counting starts in this place."""
        if letter := _letter(tree, letters):
            return tree if letter.has_limits or letter.start == start else node("ordinal", tree)
        if tree.op in _SUMS:
            return self._sum(tree, letters)
        if tree.op in _ENTRIES:
            return self._entry(tree, letters)
        if tree.op in _TESTS and (compared := self._positions_compared(tree, letters)):
            return compared
        return tree.with_args(*(self.part(arg, letters, start) for arg in tree.args))

    def _sum(self, tree: Node, letters: Letters) -> Node:
        body, first, last = tree.args
        own, usual = tree.text, self.starts.elsewhere
        entry, axis = next(_places(body, own), (None, 0))
        start = self.starts.of(entry) if entry else None
        letter = Letter(own, usual, False) if first is NONE else Letter(own, start, True)
        inside = frozenset({letter, *(each for each in letters if each.name != own)})
        first, last = (self.part(each, letters, usual) for each in (first, last))
        if tree.op == "series":
            if last is NONE and not entry and own not in self.model.indices:
                raise MathsError(f"Say what {own} runs over: \\sum_{{{own}=1}}^{{n}}.")
            ends_early = letter.start == 0 and (last is NONE or first is NONE)
            if last is NONE and entry:
                last = node("size", self.part(entry.args[0], inside, usual), number(axis))
            elif last is NONE:
                last = name(self.model.indices[own])
            first = number(usual) if first is NONE else first
            if not ends_early:
                last = last.args[0] if last.op == "sub" and last.args[1] is ONE else last + ONE
        return node("summation", self.part(body, inside, usual), first, last, text=own)

    def _entry(self, tree: Node, letters: Letters) -> Node:
        array = self.part(tree.args[0], letters, self.starts.elsewhere)
        start, written = self.starts.of(tree), tree.args[1:]
        values = [self.part(at, letters, start) for at in written]
        if (
            tree.op == "subscript"
            and start
            and not any(self._is_given(at, letters) for at in written)
        ):
            return node("subscript", array, *values)
        for axis, (at, value) in enumerate(zip(written, values, strict=True)):
            if tree.op == "index" and (
                not start or at.op == "slice" or not _has_letter(at, letters)
            ):
                continue
            from_one = self._is_count() if self._is_given(at, letters) else start
            values[axis] = _less_one(value) if from_one else node("position", value)
        return node("index", array, *values)

    def _is_count(self) -> bool:
        """In z_y, a label counts from 0 and a count from 1. A key has to say which, with z[y]."""
        return self.parser.other_way("label", conventional=not self.parser.strict)

    def _is_given(self, at: Node, letters: Letters) -> bool:
        """Whether a position comes from the exercise's data, and not from an index or a size."""
        return not _has_letter(at, letters) and not at.names <= self.model.sizes

    def _positions_compared(self, test: Node, letters: Letters) -> Node | None:
        """In i ≠ j and δ_ky, two positions are compared, wherever each starts counting."""
        found = {side: letter for side in test.args if (letter := _letter(side, letters))}
        starts = {side: letter.start for side, letter in found.items()}
        labels = [side for side in test.args if self._is_label(side, letters)]
        if len(labels) + len(found) < 2 or not found or None in starts.values():
            return None
        if labels:
            (letter,) = found.values()
            from_one = letter.start if letter.has_limits else self.starts.elsewhere
            starts[labels[0]] = from_one and self.parser.other_way("label", conventional=True)
        elif all(letter.has_limits for letter in found.values()):
            return None
        sides = {side: side if side in found else self.part(side, letters, 0) for side in test.args}
        lower = {side for side, start in starts.items() if not start and any(starts.values())}
        return test.with_args(
            *(sides[side] + ONE if side in lower else sides[side] for side in test.args)
        )

    def _is_label(self, side: Node, letters: Letters) -> bool:
        return side.op in ("name", *_ENTRIES) and self._is_given(side, letters)


def _letter(tree: Node, letters: Letters) -> Letter | None:
    return next((each for each in letters if tree.op == "name" and each.name == tree.text), None)


def _has_letter(at: Node, letters: Letters) -> bool:
    """The i of y_i does not count: that position is whatever y holds."""
    waiting = [at]
    for part in waiting:
        waiting += [arg for arg in part.args if part.op not in _ENTRIES and arg not in waiting]
    return any(_letter(part, letters) for part in waiting)


def _less_one(value: Node) -> Node:
    return value.args[0] if value.op == "ordinal" else node("position", value - ONE)
