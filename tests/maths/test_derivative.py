import autograd
import autograd.numpy as anp
import numpy as np
import pytest
from hypothesis import given

from grader.maths.reading import read
from grader.maths.reliable import settled
from grader.maths.tree import MathsError, name, node, number, substitute
from trees import POINT, array_model, scalar_model, scalar_trees

V = array_model().probe
p, z, v = V["p"], V["z"], V["v"]


def softmax(a):
    return anp.exp(a) / anp.sum(anp.exp(a), axis=-1, keepdims=True)


@pytest.mark.parametrize(
    ("text", "function"),
    [
        ("softmax(A)", softmax),
        ("softmax(A z)", lambda A: softmax(anp.dot(A, z))),
        ("v @ A", lambda A: anp.dot(v, A)),
        ("A^T A", lambda A: anp.dot(A.T, A)),
        ("mean(tanh(A + p), axis=0)", lambda A: anp.mean(anp.tanh(A + p), axis=0)),
        ("p / A", lambda A: p / A),
        ("A ** A", lambda A: A**A),
        ("(A - mean(A, axis=0))/std(A, axis=0)", lambda A: (A - anp.mean(A, 0)) / anp.std(A, 0)),
        ("logsumexp(A, axis=1)", lambda A: anp.log(anp.sum(anp.exp(A), axis=1))),
        ("max(A, axis=1) + prod(A, axis=1)", lambda A: anp.max(A, 1) + anp.prod(A, 1)),
        ("relu(A - 1) + abs(A - 1)", lambda A: anp.maximum(A - 1, 0) + anp.abs(A - 1)),
        ("A^2 if A > 1 else A", lambda A: anp.where(A > 1, A**2, A)),
        ("hstack(ones(5, 1), A)[1:, 2]", lambda A: A[1:, 1]),
        ("vstack(A, A^2)", lambda A: anp.vstack([A, A**2])),
        (
            "sort(A)",
            lambda A: A[np.arange(5)[:, None], np.argsort(V["A"])],
        ),
        ("cumsum(A, axis=0)", lambda A: anp.cumsum(A, 0)),
        ("outer(A[0], A[1])", lambda A: anp.outer(A[0], A[1])),
        ("inv(A^T A)", lambda A: anp.linalg.inv(anp.dot(A.T, A))),
        ("det(A^T A) + trace(A^T A)", lambda A: anp.linalg.det(anp.dot(A.T, A)) + anp.sum(A**2)),
        (r"\sum_k A_{1k}^2 p_k", lambda A: anp.sum(A[0] ** 2 * p)),
        (
            "correlate(A[:, 0], A[0])",
            lambda A: anp.array([anp.dot(A[k : k + 3, 0], A[0]) for k in range(3)]),
        ),
        (
            "diff(sum(log(softmax(A[1:]))[:, 0]), A)",
            autograd.grad(lambda A: anp.sum(anp.log(softmax(A[1:]))[:, 0])),
        ),
    ],
)
def test_against_autograd(text, function):
    model = array_model()
    tree = read(f"diff({text}, A)", model).tree
    expected = autograd.jacobian(function)(V["A"])
    for got in (model.probed(tree), settled(tree, {}, V)):
        assert got.shape == expected.shape
        assert np.allclose(got, expected, rtol=1e-9, atol=1e-11)


@given(scalar_trees())
def test_against_a_difference_quotient_at_high_precision(tree):
    model, x, step = scalar_model(), name("x"), number("1e-20")
    quotient = (substitute(tree, {x: x + step}) - tree) / step
    expected = settled(model.expand(quotient), {}, POINT)
    assert model.probed(node("diff", tree, x)) == pytest.approx(expected, rel=1e-7, abs=1e-9)


def test_a_jacobian_is_not_silently_differentiated_again():
    with pytest.raises(MathsError, match="cannot be differentiated again"):
        read("diff(diff(softmax(z), z), z)", array_model())
