import math

import numpy as np
import pytest
from hypothesis import given
from mpmath import mp

from grader.maths.evaluate import Evaluator
from grader.maths.model import Model
from grader.maths.operations import OPERATIONS
from grader.maths.precise import Precise
from grader.maths.reading import read
from grader.maths.reliable import reference, settled
from grader.maths.tree import flatten, name, node, unflatten
from trees import POINT, array_model, scalar_model, scalar_trees


@given(scalar_trees())
def test_numpy_and_mpmath_agree(tree):
    tree = scalar_model().expand(tree)
    assert settled(tree, {}, POINT) == pytest.approx(
        Evaluator({}, POINT)(tree), rel=1e-8, abs=1e-10
    )


@pytest.mark.parametrize(
    "op",
    [
        op
        for op, each in OPERATIONS.items()
        if [*each.parameters.values()].count(None) == 1 and "*" not in each.parameters
    ],
)
def test_every_function_of_one_argument_agrees_in_both_arithmetics(op):
    square = np.array([[0.3, 1.7], [-0.6, 2.5]])
    point = {"a": {"eye": 2, "arange": 3, "factorial": 4}.get(op, square)}
    defaults = [each for each in OPERATIONS[op].parameters.values() if each]
    tree = Model(point).expand(node(op, name("a"), *defaults))
    with mp.workprec(100), np.errstate(invalid="ignore"):
        precise = np.asarray(Evaluator({}, point, Precise())(tree), float)
    assert np.allclose(precise, Evaluator({}, point)(tree), rtol=1e-12, equal_nan=True)


@pytest.mark.parametrize(
    ("text", "z", "expected"),
    [
        ("log(1 - sigmoid(z))", 40, -40 - math.log1p(math.exp(-40))),
        ("log(1 - sigmoid(z))", 1000, -1000),
        ("log(1 + exp(z))", 1000, 1000),
        ("log(softmax([0, z]))[0]", 900, -900),
        ("exp(z - 1)/exp(z)", 710, math.exp(-1)),
        ("(1 - cos(z))/z^2", 1e-9, 0.5),
        ("diff(sigmoid(z), z)", 50, math.exp(-50)),
        ("0.1 + 0.2 - z", 0.3, 0),
        ("0.1 + 0.2 == z", 0.3, 1),
    ],
)
def test_a_reference_is_right_where_float64_is_not(text, z, expected):
    tree = read(text, Model({"z": 1.0})).tree
    assert reference(tree, {}, {"z": z}).value == pytest.approx(expected, rel=1e-10, abs=0)


def test_a_kink_gives_the_slopes_on_both_sides():
    found = reference(read("diff(3 relu(z), z)", Model({"z": 1.0})).tree, {}, {"z": 0.0})
    assert (found.low, found.high) == (0, 3)


def test_a_tree_survives_as_plain_data():
    tree = read("diff(softmax(A z), z)", array_model()).tree
    assert unflatten(flatten(tree)) is tree


@pytest.mark.parametrize("entry", [0.1, 0.2, 0.35, 0.7, 0.9, 1.7])
def test_zero_over_zero_is_undefined_however_it_rounds(entry):
    for count in range(2, 12):
        point = {"x": np.full(count, entry)}
        tree = read("(x - mean(x))/std(x)", Model(point)).tree
        assert np.isnan(reference(tree, {}, point).value).all()
