"""Each recipe in the cookbook accepts right answers and rejects wrong ones."""

import ast
from textwrap import dedent
from typing import NamedTuple

import pytest

from support import ROOT, mark

COOKBOOK = ROOT / "docs" / "cookbook"


class Recipe(NamedTuple):
    """A right answer unlike the one in solutions/, and slips as (right text, wrong text)."""

    right: str
    slips: dict[str, tuple[str, str]]


RECIPES = {
    "cache": Recipe(
        """
        class Tape:
            pass
        def forward(x, W):
            tape = Tape()
            tape.x, tape.W, tape.slope = x, W, np.cosh(x @ W) ** -2
            return np.tanh(x @ W), tape
        def backward(dout, tape):
            return (dout * tape.slope) @ tape.W.T, tape.x.T @ (dout * tape.slope)
        """,
        {
            "shared cache": ("tape = Tape()", "tape = Tape"),
            "no cache": ("np.tanh(x @ W), tape", "np.tanh(x @ W)"),
            "tanh skipped": ("(dout * tape.slope)", "dout"),
        },
    ),
    "batch_norm": Recipe(
        """
        class Centre:
            def __init__(self, width, rate):
                self.seen, self.rate = [np.zeros(width)], rate
            @property
            def running_mean(self):
                return self.seen[-1]
            def forward(self, x, training):
                if training:
                    self.seen.append(np.average(
                        [self.running_mean, x.mean(0)], 0, [1 - self.rate, self.rate]
                    ))
                return x - (x.mean(0) if training else self.running_mean)
        """,
        {
            "rate reversed": ("1 - self.rate, self.rate", "self.rate, 1 - self.rate"),
            "learns in evaluation": ("if training:", "if True:"),
            "batch mean in evaluation": ("if training else self.running_mean", ""),
        },
    ),
    "momentum": Recipe(
        """
        def update(w, v, g, lr, beta):
            v[:] = beta * v + g
            w[:] = w - lr * v
        """,
        {
            "rebinds": ("w[:] =", "w ="),
            "uphill": ("w - lr", "w + lr"),
            "overwrites g": ("v[:] = beta * v + g", "g += beta * v; v[:] = g"),
        },
    ),
    "parameters": Recipe(
        """
        def gradients(params, X, Y):
            error = X.dot(params["W"]) + params["b"] - Y
            return dict(b=error.mean(0), W=np.einsum("nd,nk->dk", X, error) / len(X))
        """,
        {
            "other key": ("dict(b=", "dict(db="),
            "sum for mean": ("error.mean", "error.sum"),
            "transposed": ("->dk", "->kd"),
        },
    ),
    "labels": Recipe(
        """
        def cross_entropy(Z, y):
            losses = [np.logaddexp.reduce(z) - z[label] for z, label in zip(Z, y)]
            return sum(losses) / len(y)
        """,
        {
            "labels from 1": ("z[label]", "z[label - 1]"),
            "sum for mean": (" / len(y)", ""),
            "largest score": ("z[label]", "z.max()"),
        },
    ),
    "convolution": Recipe(
        """
        def conv_backward(x, kernel, dout):
            dx, dkernel = np.zeros(len(x)), np.zeros(len(kernel))
            for i in range(len(dout)):
                dx[i : i + len(kernel)] += dout[i] * kernel
                dkernel += dout[i] * x[i : i + len(kernel)]
            return dx, dkernel
        """,
        {
            "flipped": ("* kernel", "* kernel[::-1]"),
            "overwrites": ("] +=", "] ="),
            "last window missed": ("len(dout)", "len(x) - len(kernel)"),
        },
    ),
    "dropout": Recipe(
        """
        def dropout(x, p):
            kept = np.random.default_rng().binomial(1, 1 - p, x.shape)
            return np.where(kept, x / (1 - p), 0)
        """,
        {
            "not scaled": ("x / (1 - p)", "x"),
            "keeps p": ("1, 1 - p,", "1, p,"),
            "one mask for all rows": ("x.shape", "x.shape[1]"),
            "one mask for all calls": ("default_rng()", "default_rng(0)"),
        },
    ),
    "initialisation": Recipe(
        """
        def he_weights(fan_in, fan_out):
            limit = (6 / fan_in) ** 0.5
            return np.random.default_rng().uniform(-limit, limit, (fan_in, fan_out))
        """,
        {
            "Glorot": ("6 / fan_in", "6 / (fan_in + fan_out)"),
            "no root": (" ** 0.5", ""),
            "not centred": ("-limit, limit", "0, 2 * limit"),
        },
    ),
    "pca": Recipe(
        """
        def components(X, k):
            vectors = np.linalg.eigh(np.cov(X.T))[1].T[::-1]
            return vectors[:k] * (-1) ** np.arange(k)[:, None]
        """,
        {
            "not centred": ("np.cov(X.T)", "X.T @ X"),
            "smallest first": ("[::-1]", ""),
            "rows for columns": ("[1].T", "[1]"),
        },
    ),
    "kink": Recipe(
        """
        def relu_backward(x, dout):
            return np.where(x >= 0, dout, 0)
        """,
        {
            "masks by dout": ("x >= 0", "dout >= 0"),
            "no chain rule": ("dout, 0)", "1, 0)"),
            "NaN at the kink": ("np.where(x >= 0, dout, 0)", "dout * np.maximum(x, 0) / x"),
        },
    ),
    "training": Recipe(
        """
        def fit(X, y):
            def predict(rows):
                return [y[np.linalg.norm(X - row, axis=1).argmin()] for row in rows]
            return predict
        """,
        {
            "memorises": ("np.linalg.norm(X - row, axis=1).argmin()", "(X == row).all(1).argmax()"),
            "farthest neighbour": ("argmin", "argmax"),
            "returns labels": ("return predict", "return predict(X)"),
        },
    ),
    "data_file": Recipe(
        """
        def mean_height(tray):
            with open("seedlings.csv") as file:
                rows = [line.strip().split(",") for line in file][1:]
            cells = [height for name, height in rows if name == tray]
            return np.mean([float(cell) for cell in cells if cell])
        """,
        {
            "gaps as zero": ("(cell) for cell in cells if cell", "(cell or 0) for cell in cells"),
            "gaps not handled": (" if cell", ""),
            "first row skipped": ("[1:]", "[2:]"),
        },
    ),
    "callback": Recipe(
        """
        def numerical_gradient(f, x, h):
            slopes = []
            for i, old in enumerate(x.tolist()):
                x[i] = old + h
                above = f(x)
                x[i] = old - h
                slopes.append((above - f(x)) / (2 * h))
                x[i] = old
            return slopes
        """,
        {
            "not restored": ("x[i] = old\n", "pass\n"),
            "over h": ("(2 * h)", "h"),
            "passes one entry": ("f(x)", "f(x[i])"),
        },
    ),
    "counting": Recipe(
        "output_shape: [8 15 15]\nparameters: 608.0",
        {
            "no padding": ("15 15", "14 14"),
            "channels last": ("8 15 15", "15 15 8"),
            "no biases": ("608.0", "600"),
        },
    ),
    "select_all": Recipe(
        "remedies: d, c and a",
        {
            "one missed": ("d, c", "c"),
            "one extra": ("d, c", "e, d, c"),
            "all ticked": ("d, c", "f, e, d, c, b"),
        },
    ),
}

CODED = [name for name in RECIPES if (COOKBOOK / "solutions" / f"{name}.py").exists()]
SLIPS = [(name, slip) for name, recipe in RECIPES.items() for slip in recipe.slips]
REJECTED = {"wrong", "partial", "error"}


def solution(name):
    suffix = "py" if name in CODED else "txt"
    return (COOKBOOK / "solutions" / f"{name}.{suffix}").read_text(encoding="utf-8")


def marked(name, answer):
    path = COOKBOOK / f"{name}.yaml"
    if name in CODED:
        return mark(path, code=f"import numpy as np\n{dedent(answer)}")
    return mark(path, sheet=answer)


def statuses(name, answer):
    return {step.status for step in marked(name, answer).values()}


def test_every_recipe_is_in_the_table():
    assert {path.stem for path in COOKBOOK.glob("*.yaml")} - {"course"} == set(RECIPES)
    assert all(len(recipe.slips) >= 3 for recipe in RECIPES.values())


@pytest.mark.parametrize("name", RECIPES)
def test_two_right_answers_are_accepted(name):
    assert statuses(name, solution(name)) == {"correct"}
    assert statuses(name, RECIPES[name].right) == {"correct"}


@pytest.mark.parametrize(("name", "slip"), SLIPS)
def test_a_slip_is_rejected(name, slip):
    right, slips = RECIPES[name]
    wrong = right.replace(*slips[slip])
    assert wrong != right
    if name in CODED:
        ast.parse(dedent(wrong))  # A syntax error would be rejected for the wrong reason.
    found = statuses(name, wrong) - {"correct"}
    assert found
    assert found <= REJECTED


@pytest.mark.parametrize("value", ["None", "'text'", "np.ones((2, 7))", "(None, None)"])
@pytest.mark.parametrize("name", CODED)
def test_a_senseless_return_value_is_never_the_graders_failure(name, value):
    tree = ast.parse(solution(name))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name != "__init__":
            node.body = ast.parse(f"return {value}").body
    assert statuses(name, ast.unparse(tree)) <= REJECTED


def test_a_function_in_place_of_the_class_is_rejected():
    assert statuses("batch_norm", "def Centre(width, rate): return None") == {"wrong"}


@pytest.mark.parametrize("slope", [0, 0.5, 1])
def test_any_subgradient_passes_at_the_kink(slope):
    code = f"def relu_backward(x, dout): return dout * np.heaviside(x, {slope})"
    assert statuses("kink", code) == {"correct"}


@pytest.mark.parametrize(("ticked", "score"), [("A, C", 2), ("A, C, D, E", 2), ("A B C D E F", 0)])
def test_select_all_gives_partial_credit(ticked, score):
    assert marked("select_all", f"remedies: {ticked}")["remedies"].score == pytest.approx(score)
