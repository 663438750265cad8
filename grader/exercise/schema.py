"""The keys of an exercise and of course.yaml. The loader and the JSON Schema both read these."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

FORMAT = 1
Kind = Literal["number", "formula", "derivation", "function", "choice", "essay"]

# YAML scalars are read as text, so an editor must accept a bare number wherever text goes.
Text = Annotated[str, Meta(extra_json_schema={"type": ["string", "number", "boolean"]})]
Expression = Annotated[str, Meta(extra={"expression": True})]
Answer = Expression | dict[str, Expression]
Positive = Annotated[float, Meta(gt=0, le=1e6)]
Decimals = Annotated[int, Meta(ge=0, le=12)]
Figures = Annotated[int, Meta(ge=1, le=12)]
Pair = Meta(min_length=2, max_length=2)


class Keys(Struct, forbid_unknown_fields=True, kw_only=True):
    pass


class Grid(Keys, kw_only=True):
    """Each entry is one of from, from + step, ... up to `to`."""

    start: float = field(name="from")
    to: float
    step: Positive = 1


class VariableKeys(Keys):
    """`value` is for numbers. `range`, `choices` or `one_hot` is for formulas and functions."""

    value: Expression | None = None
    range: Annotated[list[Expression], Pair] | None = None
    choices: list[Expression] | None = None
    one_hot: bool = False
    integer: bool = False
    distinct: bool = False
    shape: list[Expression] | Literal["any"] | None = None
    vary: list[Expression] | Grid | None = None


class Option(Keys):
    text: Text
    correct: bool = False
    feedback: Text = ""


class MistakeKeys(Keys):
    """A wrong answer that the author foresaw."""

    answer: Answer
    feedback: Text


class Rules(Keys):
    """What a function, and whatever it calls in the student's files, may not do."""

    loops: bool = True
    banned: list[str] = []
    imports: list[str] | None = None


class PlotKeys(Keys):
    """Curves over `x`; or, with `y`, the line where `boundary` is 0. `points` are (x, y) rows."""

    x: str
    title: Text = ""
    y: str | None = None
    curves: dict[str, Expression] = {}
    boundary: Expression | None = None
    points: dict[str, Expression] = {}


class StepKeys(Keys):
    id: str
    kind: Kind
    prompt: Text
    answer: Answer | None = None
    points: Annotated[float, Meta(ge=0, le=1e6)] = 1
    hints: list[Text] = []
    explanation: Text = ""
    mistakes: list[MistakeKeys] = []
    hidden: bool = False
    decimals: Decimals | None = None
    figures: Figures | None = None
    tolerance: Expression | None = None
    changes: dict[str, Expression] = field(name="with", default={})
    unit: Text = ""
    any_order: bool = False
    using: list[str] | None = None
    when: Expression | None = None
    arguments: list[str] = []
    in_place: bool = False
    python: str | None = None
    starter: str | None = None
    rules: Rules | None = None
    seconds: Positive | None = None
    memory: Positive | None = None
    options: list[Option] = []
    shuffle: bool = False
    select: Literal["one", "all"] | None = None


_MATHS = ("number", "formula", "derivation", "function")
# The kinds that each key belongs to. A key that is not here belongs to all.
KINDS_OF_KEY = {
    **dict.fromkeys(("answer", "mistakes"), _MATHS),
    **dict.fromkeys(("decimals", "figures", "with", "unit", "any_order"), ("number",)),
    **dict.fromkeys(("arguments", "in_place", "python", "starter"), ("function",)),
    **dict.fromkeys(("seconds", "memory"), ("function",)),
    "rules": ("formula", "derivation", "function"),
    **dict.fromkeys(("options", "shuffle", "select"), ("choice",)),
    "tolerance": ("number", "function"),
    "using": ("formula", "derivation"),
    "when": ("formula", "derivation", "function"),
}


class ExerciseKeys(Keys):
    """A stepgrade exercise."""

    title: Text
    steps: list[StepKeys]
    format: int = FORMAT
    intro: Text = ""
    sizes: dict[str, Annotated[list[Annotated[int, Meta(ge=1, le=100_000)]], Pair]] = {}
    indices: dict[str, str] = {}
    variables: dict[str, VariableKeys] = {}
    define: dict[str, Expression] = {}
    require: list[Expression] = []
    plots: list[PlotKeys] = []
    packages: list[str] = []
    files: list[str] = []


class Defaults(Keys):
    """What a step gets unless it says otherwise. `followed` is the share that such a step earns."""

    decimals: Decimals | None = None
    figures: Figures = 3
    seconds: Positive = 3
    memory: Positive = 512
    rules: Rules | None = None
    packages: list[str] = []
    followed: Annotated[float, Meta(ge=0, le=1)] = 1


class CourseKeys(Keys):
    """A stepgrade course."""

    format: int = FORMAT
    title: Text = ""
    order: list[Text] = []
    seed: Text | None = None
    private_seed: Text = ""
    defaults: Defaults = field(default_factory=Defaults)
