"""The model: the declared names, their definitions, and one point that shows their shapes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from grader.maths.arrays import Value
from grader.maths.evaluate import Evaluator
from grader.maths.operations import OPERATIONS, data_args
from grader.maths.tree import (
    COMPARISONS,
    KINK,
    ONE,
    ZERO,
    Node,
    PositionError,
    name,
    node,
    rewrite,
    substitute,
    walk,
)

# Entries that working out one expression's shapes may compute.
PROBE_BUDGET = 2_000_000


class _Probe(Evaluator):
    """Only shapes matter here, so an index that is out of range stands for the first entry."""

    sizes: frozenset[str] = frozenset()

    def apply(self, tree: Node, args: list[Value]) -> Value:
        try:
            return super().apply(tree, args)
        except PositionError:
            first = [
                0 if isinstance(value, float) and arg.names - self.sizes else value
                for arg, value in zip(tree.args, args, strict=True)
            ]
            return super().apply(tree, first)


class Model:
    def __init__(
        self,
        probe: dict[str, Any],
        definitions: dict[str, Node] | None = None,
        sizes: Iterable[str] = (),
        indices: dict[str, str] | None = None,
        slopes: dict[str, Node] | None = None,
    ) -> None:
        """`probe` has a value for each variable, size and index, at sizes that tell apart."""
        self.probe = probe
        self.definitions = {} if definitions is None else definitions
        self.sizes = frozenset(sizes)
        self.indices = indices or {}
        # Kept with the key, so that a warm check can differentiate without sympy.
        self.slopes = {} if slopes is None else slopes
        self.forget()

    def forget(self, budget: float = PROBE_BUDGET) -> None:
        """Drop what was remembered about earlier expressions."""
        self._evaluator = self._probe_at(self.probe, budget)
        self._expanded: dict[Node, Node] = {}

    def _probe_at(self, point: dict[str, Any], budget: float) -> Evaluator:
        probe = _Probe(self.definitions, point, budget=budget)
        probe.sizes = self.sizes
        return probe

    @property
    def names(self) -> list[str]:
        return list({**self.probe, **self.definitions})

    def probed(self, tree: Node) -> Value:
        return self._evaluator(self.expand(tree))

    def shape(self, tree: Node) -> tuple[int, ...]:
        return np.shape(self.probed(tree))

    @contextmanager
    def binding(self, bound: str, value: Value) -> Iterator[None]:
        """Let shapes be worked out inside a sum or a Jacobian."""
        outer = self._evaluator
        self._evaluator = self._probe_at({**outer.point, bound: value}, outer.budget)
        try:
            yield
        finally:
            outer.budget = self._evaluator.budget
            self._evaluator = outer

    def expand(self, tree: Node) -> Node:
        """Replace shorthands and derivatives by operations that can be evaluated."""
        if tree not in self._expanded:
            self._expanded[tree] = self._expand(tree)
        return self._expanded[tree]

    def _expand(self, tree: Node) -> Node:
        if tree.op == "pow" and tree.args[0].op == "e":
            return node("exp", self.expand(tree.args[1]))
        if tree.op == "series":  # its limits are not settled, and one term shows its shape
            return self.expand(node("summation", tree.args[0], ZERO, ONE, text=tree.text))
        if tree.op == "summation":
            with self.binding(tree.text, self.probed(tree.args[1])):
                return tree.with_args(*map(self.expand, tree.args))
        args = [self.expand(arg) for arg in tree.args]
        if tree.op == "diff":
            return self._derivative(*args)
        if tree.op == "prime":
            return self._prime(tree.text, *args)
        if tree.op in OPERATIONS and OPERATIONS[tree.op].kind == "short":
            return self.expand(OPERATIONS[tree.op].compute(*args))
        return tree.with_args(*args)

    def _derivative(self, top: Node, by: Node) -> Node:
        from grader.maths.derivative import derivative

        return derivative(self, top, by)

    def _prime(self, function: str, argument: Node) -> Node:
        """f'(argument), entry by entry."""
        x = name("·x")
        defaults = [value for value in OPERATIONS[function].parameters.values() if value]
        with self.binding(x.text, 0.5):
            slope = self._derivative(self.expand(node(function, x, *defaults)), x)
        return substitute(slope, {x: argument})

    def slope(self, tree: Node, position: int) -> Node:
        label = f"{tree.op} {position}"
        if label not in self.slopes:
            from grader.maths.slopes import local_slope

            self.slopes[label] = local_slope(tree.op, position, len(tree.args))
        return self.slopes[label]

    def reached(self, tree: Node, given: Iterable[str] = ()) -> set[str]:
        """Every name that evaluating `tree` looks up, when the names in `given` have values."""
        found, waiting, given = set(), set(tree.names), set(given)
        while waiting:
            current = waiting.pop()
            found.add(current)
            if current in self.definitions and current not in given:
                waiting |= self.definitions[current].names - found
        return found - {KINK.text}

    def inputs(self, tree: Node, given: Iterable[str] = ()) -> set[str]:
        """Like `reached`, without the names that are looked up only for their shape."""
        found: set[Node] = set()
        waiting, given = [tree], set(given)
        while waiting:
            current = waiting.pop()
            if current in found:
                continue
            found.add(current)
            if current.op == "name" and current.text in self.definitions.keys() - given:
                waiting.append(self.definitions[current.text])
            waiting += current.args if current.op == "index" else data_args(current)
        return {each.text for each in found if each.op == "name"} & self.reached(tree, given)

    def inline(self, tree: Node, given: Iterable[str] = ()) -> tuple[Node, dict[Node, str]]:
        """The tree with definitions written out, and the name of each part that had one."""
        bodies: dict[Node, Node] = {}
        wanted = self.reached(tree, given) - set(given)
        for defined, body in self.definitions.items():
            if defined in wanted:
                bodies[name(defined)] = rewrite(body, lambda part: bodies.get(part, part))
        inlined = rewrite(tree, lambda part: bodies.get(part, part))
        return inlined, {body: each.text for each, body in reversed(bodies.items())}

    def is_condition(self, tree: Node) -> bool:
        if tree.op == "name":
            return tree.text in self.definitions and self.is_condition(self.definitions[tree.text])
        if tree.op == "mul":
            return all(map(self.is_condition, tree.args))
        return tree.op in (*COMPARISONS, "and", "or", "not")

    def is_piecewise(self, tree: Node) -> bool:
        """Whether it compares, rounds, ranks or has a kink anywhere."""
        parts = (OPERATIONS.get(part.op) for part in walk(tree, self.definitions))
        return any(part and part.kind in ("kinked", "jump", "count") for part in parts)

    def is_entrywise(self, tree: Node) -> bool:
        """Whether the tree treats each entry alone, so that many points can go in at once."""
        return all(
            part.op in ("name", "number", "undefined")
            or (part.op in OPERATIONS and OPERATIONS[part.op].entrywise)
            for part in walk(tree, self.definitions)
        )
