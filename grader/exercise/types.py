"""A checked exercise, with its expressions as trees. It is plain data, and is cached in the key."""

from typing import Any

from msgspec import Struct

from grader.exercise.schema import Grid, PlotKeys, StepKeys
from grader.maths.tree import Node

# A step's answers by name. A single answer has the name "".
Answers = dict[str, Node]


class Variable(Struct):
    line: int
    value: Node | None = None
    range: tuple[Node, Node] | None = None
    choices: list[float] = []
    one_hot: bool = False
    integer: bool = False
    distinct: bool = False
    # None is any shape of one to three dimensions.
    shape: list[Node] | None = []
    vary: list[Node] | Grid | None = None

    @property
    def is_constant(self) -> bool:
        return not (self.range or self.choices or self.one_hot)


class Mistake(Struct):
    answers: Answers
    feedback: str
    line: int


class Step(StepKeys, kw_only=True):
    """The keys as written, with the course's defaults filled in, and what was read from them."""

    line: int
    answers: Answers = {}
    # Before derivatives and shorthands are expanded, for display and for sympy.
    written: Answers = {}
    foreseen: list[Mistake] = []
    changed: dict[str, Node] = {}
    condition: Node | None = None
    # `tolerance` as a number, and whether it is a share of the answer.
    margin: float | None = None
    relative: bool = False
    # The names that its checker mentions in quotes, as in check.value("dX").
    references: list[str] = []
    # Its checker's file, and the files beside the exercise that the checker mentions in quotes.
    reads: list[str] = []

    @property
    def is_marked_here(self) -> bool:
        """False for a step that staff mark, and for a hidden step in a handout."""
        return bool(self.answers or self.python or any(each.correct for each in self.options))


class Plot(Struct):
    keys: PlotKeys
    curves: dict[str, Node]
    boundary: Node | None
    points: dict[str, Node]


class Exercise(Struct, kw_only=True):
    name: str
    path: str
    title: str
    intro: str
    sizes: dict[str, list[int]]
    indices: dict[str, str]
    variables: dict[str, Variable]
    # Constants first, then `define`, in order.
    definitions: dict[str, Node]
    written: dict[str, Node]
    slopes: dict[str, Node]
    probe: dict[str, Any]
    require: list[Node]
    steps: list[Step]
    plots: list[Plot]
    packages: list[str]
    files: list[str]
    followed: float
    seed: str | None
    private_seed: str

    @property
    def varies(self) -> bool:
        varied = any(variable.vary for variable in self.variables.values())
        return varied or any(step.shuffle for step in self.steps)

    @property
    def written_kinds(self) -> dict[str, str]:
        """The kind of each step that is answered on the sheet."""
        return {step.id: step.kind for step in self.steps if step.kind != "function"}

    @property
    def checker_files(self) -> list[str]:
        return sorted({file for step in self.steps for file in step.reads})
