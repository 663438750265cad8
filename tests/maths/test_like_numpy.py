"""Each function has one value in both arithmetics: numpy's, where numpy has that function."""

import itertools

import numpy as np
import pytest
from mpmath import mp

from grader.maths.evaluate import Evaluator
from grader.maths.model import Model
from grader.maths.precise import Precise
from grader.maths.reading import read
from grader.maths.scanner import FUNCTIONS
from grader.maths.tree import MathsError

POINT = {
    "x": 0.73,
    "n": 2,
    "v": np.array([0.97, -0.41, 0.31]),
    "k": np.array([2, 0, 1]),
    "A": np.array([[0.5, -0.8, 0.2], [0.1, 0.7, -0.6]]),
    "S": np.array([[0.6, -0.3, 0.2], [0.9, 0.4, -0.7], [-0.1, 0.8, 0.5]]),
}
# Our diff is a derivative, our log takes a base, and our matrix is a plain array.
SHARED = sorted(
    f"{prefix}.{word}"
    for word in FUNCTIONS.keys() - {"diff", "log", "matrix"}
    for prefix, module in [("np", np) if word in vars(np) else ("np.linalg", np.linalg)]
    if callable(vars(module).get(word))
)
ARGUMENTS = [
    *"xnvAS",
    *(f"{a}, {b}" for a, b in itertools.product("xvAS", "xnvAS")),
    *(f"{a}, axis={axis}" for a in "vA" for axis in (0, -1)),
    "A, axis=1, keepdims=True",
    "A, ddof=1",
    "A, -0.5, x",
    "A > 0, A, v",
    "[A, A]",
    "[v, v]",
    "A, (3, 2)",
]


def ours(text):
    """None if it is refused. A budget is set, as it is for a student's formula."""
    try:
        tree = read(text, Model(dict(POINT))).tree
        fast = Evaluator({}, POINT, budget=1e5)(tree)
    except MathsError:
        return None
    with mp.workprec(100):
        return fast, np.asarray(Evaluator({}, POINT, Precise(), 1e5)(tree), float)


def same(value, expected):
    value, expected = (np.where(np.isfinite(each), each, np.nan) for each in (value, expected))
    return value.shape == expected.shape and np.allclose(value, expected, equal_nan=True)


def agrees(text, values):
    try:
        expected = np.asarray(eval(text, {"np": np, **POINT}), float)
    except (TypeError, ValueError, IndexError):  # ours takes more than numpy's
        expected = values[0]
    return all(same(each, expected) for each in values)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("function", SHARED)
def test_functions(function):
    texts = [f"{function}({arguments})" for arguments in ARGUMENTS]
    accepted = {text: values for text in texts if (values := ours(text))}
    assert accepted
    assert [text for text, values in accepted.items() if not agrees(text, values)] == []


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("function", sorted(set(FUNCTIONS.values()) - {"diff", "Sigma"}))
def test_every_function_and_its_slope_is_the_same_in_both_arithmetics(function):
    calls = [f"{function}({arguments})" for arguments in [*ARGUMENTS, "k, 3"]]
    calls = [call for call in calls if ours(call)]
    assert calls
    slopes = [
        f"diff(sum({call}), {by})"
        for call in calls[:8]
        for by in "vA"
        if by in call[len(function) :]
    ]
    for text in [*calls, *slopes]:
        if values := ours(text):
            assert same(values[1], values[0]), text


@pytest.mark.parametrize(
    "text",
    ["v[k]", "S[k]", "S[k, k]", "A[:, k]", "A[1, k]", "v[::-1]", "v[:, None]", "v[np.argsort(v)]"],
)
def test_indexing(text):
    assert agrees(text, ours(text))
