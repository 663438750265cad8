"""Keys are in numpy, which counts from 0. Answers are as on paper, unless they use brackets."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.exercise.problems import AuthoringError
from grader.maths.evaluate import Evaluator
from grader.maths.model import Model
from grader.maths.reading import read
from support import exercise_file, key_of, mark

EXERCISE = """
    title: T
    sizes: {N: [1, 5]}
    indices: {i: N, j: N}
    variables:
      x: {shape: [N], range: [-3, 3]}
      v: {shape: [N], range: [-3, 3]}
      A: {shape: [N, N], range: [-2, 2]}
      g: {range: [0.1, 1]}
      y: {range: [0, N - 1], integer: true}
      n: {range: [1, N], integer: true}
    steps: [{id: a, kind: formula, prompt: P, answer: '%s'}]
"""
# A key, then right answers, wrong ones, and ones with two readings.
CASES = [
    ("sum(g**arange(N) * x)", [r"\sum_{k=0}^{N-1} g^k x_{k+1}", r"\sum_{k=1}^N g^{k-1} x[k-1]", r"\sum_{k=0}^{N-1} g^k x_k", r"\sum_k g^{k-1} x_k", r"\sum_k g^k x[k]", r"\sum_{k=1}^N g^{k-1} x[k]"], [r"\sum_k g^k x_k", r"\sum_{k=0}^N g^k x_k"], []),
    ("x @ flip(v)", [r"\sum_{k=1}^N x_k v_{N+1-k}", r"\sum_k x[k] v[N-1-k]"], [r"\sum_{k=1}^N x_k v_{N-k-1}", r"\sum_k x_k v_{N-k}"], []),
    ("sum(x)**2 - x @ x", [r"\sum_a \sum_{b \ne a} x_a x_b", r"2\sum_{a<b} x_a x_b", r"2\sum_{a=1}^N \sum_{b=a+1}^N x_a x_b", r"2\sum_{a=0}^{N-1} \sum_{b=a+1}^{N-1} x_a x_b"], [r"2\sum_{a \le b} x_a x_b"], [r"\sum_{i \ne j} x_i x_j"]),
    ("x[0] + 2x[-1]", [r"\sum_k (δ_{k1} + 2δ_{kN}) x_k", "x_1 + 2x_N", r"\sum_k x[k] + \sum_{k=1}^N (δ_{k1} + 2δ_{kN} - 1) x_k"], ["x_1 + 2x_{N-1}"], []),
    ("sum(relu(x - x[y] + 1)) - 1", [r"\sum_{k \ne y} \max(0, x_k - x_y + 1)", r"\sum_k (k != y) relu(x[k] - x[y] + 1)"], [r"\sum_k \max(0, x_k - x_y + 1)"], []),
    ("x[i] - (i == y)", ["x_i - δ_{iy}", "x[i] - delta(i, y)"], ["x_i - δ_{i1}"], []),
    ("y == 1", ["δ_{y,1}"], ["δ_{y,0}"], []),
    ("x[n - 1]", [r"\sum_{k=n}^n x_k"], ["x_N"], ["x_n"]),
    ("mean(x[:i + 1])", [r"\frac{1}{i}\sum_{k=1}^i x_k", "sum(x[k] for k in range(i + 1))/(i + 1)", r"\sum_{k \le i} x_k / i"], [r"\frac{1}{i+1}\sum_{k=1}^i x_k"], []),
    ("sum(g**arange(N - i) * x[i:])", [r"\sum_{k=i}^N g^{k-i} x_k", r"\sum_{k=0}^{N-i} g^k x_{i+k}", r"\sum_{k=i}^{N-1} g^{k-i} x[k]"], [r"\sum_{k=i}^N g^{k-i-1} x_k"], [r"\sum_{k=0}^{N-i-1} g^k x_{i+k}"]),
    ("diff(sum(cumsum(x)), x)[i]", ["N - i + 1", r"\sum_{k=i}^N 1"], ["N - i"], []),
    ("diff(sum((x[1:] - x[:-1])**2)/2, x)[i]", ["(i > 1)(x_i - x_{i-1}) - (i < N)(x_{i+1} - x_i)", "(x[i] - x[i-1] if i > 0 else 0) - (x[i+1] - x[i] if i < N - 1 else 0)"], ["2x_i - x_{i-1} - x_{i+1}"], []),
    ("x[i] * ((i == j) - x[j])", ["x[i](δ_{ij} - x_j)", r"\sum_{k=1}^N δ_{ki} x_k (δ_{kj} - x[j])"], ["x_i(δ_{i,j+1} - x_j)"], []),
    ("mean(x[:i])", [r"\sum_{k<i} x_k / (i - 1)"], [r"\sum_{k<i} x_k / i"], []),
    ("sum(A[:i], axis=0)", [r"\sum_{k=1}^{i-1} A_k"], [r"\sum_{k=1}^i A_k"], []),
    (r"diff(\sum_{k=1}^N k x_k x_{N+1-k}, x)", ["(N + 1) flip(x)"], ["N flip(x)"], []),
    ("inv(A + 9eye(N))[i, j]", ["(A + 9I)^{-1}_{ij}", "((A + 9I)^{-T})_{ji}"], ["((A + 9I)^{-1})_{ji}"], []),
    ("inv(A)[i, j]", ["A^{-1}_{ij}"], ["1/A_{ij}"], ["A_{ij}^{-1}"]),
    ("A[j, i]", ["A_{ij}^T", "A^T_{ij}", "A^{T}_{ij}"], ["A_{ji}^T"], []),
    ("A[i] @ x", ["(A x)_i", "A_i x", "A[i]x"], ["A_j x"], []),
    ("A[i] @ A[j]", ["A_i A_j^T", "A_i A_j", "A_i^T * A_j"], ["A_i A_i^T"], []),
    ("max(abs(x))", ["np.linalg.norm(x, ord=np.inf)"], ["norm(x, 1)"], []),
    ("sum(relu(x))", ["sum(x * (x > 0))"], [], ["sum(x[x > 0])", "x[(x > 0) & (x < 9)].sum()"]),
    ("sum(x)", [r"\sum^{N}_{k=1} x_k", r"\sum^N_{k=1} x_k", "Σ_τ x_τ", r"\sum_k x^{(k)}", r"\sum_i x^(i)"], [r"\sum_k x^{(k)} x^{(k)}", r"\sum_{k=1}^N I_k"], []),
    ("sum(A * A.T)", [r"\sum_{ij} A_{ij} A_{ji}", r"\sum_{i,j} A_j^{(i)} A^{(j)}_i"], [r"\sum_{ab} A_{ab} A^{(a)}_b"], []),
    ("A[i, j]", ["A^{(i)}_j", "A_j^{(i)}"], ["A_i^{(j)}"], []),
    ("mean((x - v)**2)", ["mean((x_i - v_i)^2)", "mean((x_k - v_k)^2)", "np.mean([(x[k] - v[k])**2 for k in range(N)])"], ["mean((x_i + v_i)^2)", "max((x_i - v_i)^2)"], ["mean((x_i - v_j)^2)"]),
    ("var(x)", ["sum((x_i - mean(x_i))^2)/N", "sum((x_k - mean(x_k))^2)/N", "std(x_i)^2"], ["sum((x[k] - mean(x[k]))**2 for k in range(N))/N"], []),
    ("sum((x_i - mean(x_i))^2)", ["N var(x)"], ["0"], []),
    ("x[i] - max(x)", ["x_i - max(x_i)", r"-\max_i x_i + x_i", "x[i] - max(x[k] for k in range(N))"], [r"x_i - \min_k x_k"], []),
    ("sum(max(A, axis=1))", [r"\sum \max(A_k)", r"\sum_k \max_l A_{kl}"], [r"\sum_k \max_l A_{lk}"], []),
    ("sum(relu(x))", [r"\sum \max(0, x_k)"], [r"\max(0, \sum x_k)"], []),
    ("prod(x)/prod(v + 4)", [r"\prod_k x_k / \prod_k (v_k + 4)", r"\prod x_i/(v_i + 4)", r"\prod(x) / \prod(v + 4)"], [r"\prod_k x_k / \sum_k (v_k + 4)"], []),
    ("prod(x)/2", [r"\prod_k x_k/2"], [r"\prod_k (x_k/2)", r"∏ \frac{x_k}{2}"], []),
    ("prod(x/2)", [r"\prod_k (x_k/2)", r"∏ \frac{x_k}{2}"], [r"\prod(x)/2"], [r"\prod_k x_k/2"]),
    ("diff(prod(x), x)[i]", [r"\prod_{k \ne i} x_k", r"\prod_{k=1}^{i-1} x_k \prod_{k=i+1}^N x_k"], [r"\prod_k x_k"], []),
    (r"diff(\prod_k (x_k^2 + g), g)", ["sum(prod(x**2 + g)/(x**2 + g))"], ["prod(x**2 + g)"], []),
    ("(x @ A)[j]", ["(x^T A)_j", "(2x^T A)_j/2", "(x^T A)[j]", "(x^T A)_{1j}"], ["(A x)_j"], []),
    ("v @ A", [r"\sum v_i A_i", "sum(v_i A_i)"], [r"\sum A_i", "sum(v[i]*A[i])"], []),
    ("sum(A[i])", ["sum(A_i)", r"\sum A_i"], ["sum(A_j)"], []),
    ("sum(x*v - x)", [r"\sum_k x_k v_k - x_k", "Σ x_k v_k - x_k", r"\sum_k x_k v_k - \sum_k x_k"], [r"\sum_k x_k v_k + x_k"], [r"\sum_i x_i v_i - x_i"]),
    ("sum(x) - x[i]", [r"\sum_i x_i - x_i"], [r"\sum_i (x_i - x_i)"], []),
    ("sum(g**arange(N - y) * x[y:])", [r"\sum_{k=y}^{N-1} g^{k-y} x_k", r"\sum_{k \ge y} g^{k-y} x_k", r"x_y + \sum_{k=y+1}^{N-1} g^{k-y} x_k", r"\sum_{k=y+1}^N g^{k-y-1} x_k"], [r"\sum_{k>y} g^{k-y} x_k"], [r"\sum_{k \ge y} g^{k-y-1} x_k"]),
    ("sum(x * cos(arange(N)[i] * arange(N)))", ["np.sum(x*np.cos(i*np.arange(N)))"], ["np.sum(x*np.cos((i + 1)*np.arange(N)))"], []),
    ("x @ A", ["x^T A"], ["A x", "x A"], []),
    ("A[i] @ A", ["A_i A", "A_i^T A"], ["A A_i"], []),
    ("A.T @ A", [r"\sum_k A_k^T A_k", r"\sum_k A_k A_k^T"], [r"\sum_k A_k A_k"], []),
    ("sum(x[i:])", [r"\sum_{\iota=i}^N x_\iota"], [r"\sum_{\iota=i}^N x_i"], []),
    ("sum(x * v)", [r"\sum_{num=0}^{N-1} x[num] v[num]", r"\sum_{nu2=0}^{N-1} x[nu2] v[nu2]", r"\sum_{\mu} x_\mu v_\mu"], [r"\sum_{num=1}^{N-1} x[num]"], []),
    ("sum(A)", [r"\sum_{ ab } A_{ab}"], [r"\sum_{ ab } A_{ab}^2"], []),
]  # fmt: skip


@pytest.mark.parametrize(("key", "right", "wrong", "unclear"), CASES, ids=[c[0] for c in CASES])
def test_verdicts(tmp_path, key, right, wrong, unclear):
    path = exercise_file(tmp_path, EXERCISE % key)
    lists = {"correct": right, "wrong": wrong, "unreadable": unclear}
    expected = {typed: status for status, listed in lists.items() for typed in listed}
    assert {typed: mark(path, f"a: {typed}")["a"].status for typed in expected} == expected


@pytest.mark.parametrize("key", ["x_y", "g^i", "i > 0", "sum(x[x > 0])", r"\sum A_i"])
def test_a_key_with_two_meanings_is_refused(tmp_path, key):
    with pytest.raises(AuthoringError, match=r"two ways|starts counting|mask"):
        key_of(exercise_file(tmp_path, EXERCISE % key))


@pytest.mark.parametrize("key", ["g^(i - j)", "i == j + 1", "arange(N)[i] > 0", "i x_i"])
def test_a_key_with_one_meaning_loads(tmp_path, key):
    assert mark(exercise_file(tmp_path, EXERCISE % key), f"a: {key}")["a"].status == "correct"


@given(st.integers(0, 3), st.integers(0, 4), st.integers(1, 3), st.booleans())
def test_a_sum_and_its_echo_against_a_loop(first, count, offset, mirrored):
    x, last = [float(3**k) for k in range(12)], first + count - 1
    typed = f"12 - k - {offset}" if mirrored else f"k + {offset}"
    subscripts = {k: 12 - k - offset if mirrored else k + offset for k in range(first, last + 1)}
    expected = sum((k + 2) * x[subscript - 1] for k, subscript in subscripts.items())
    model = Model({"x": x})
    reading = read(rf"\sum_{{k={first}}}^{{{last}}} (k + 2) x_{{{typed}}}", model)
    for tree in (reading.tree, read(reading.echo, model).tree):
        assert Evaluator({}, model.probe)(tree) == expected


@given(st.integers(1, 4), st.integers(0, 5), st.integers(1, 8))
def test_a_product_and_its_echo_against_a_loop(first, count, skipped):
    x, last = [float(k + 2) for k in range(9)], first + count - 1
    model = Model({"x": x})
    for typed, kept in (
        (rf"\prod_{{k={first}}}^{{{last}}} x_k", range(first, last + 1)),
        (rf"\prod_{{k \ne {skipped}}} x_k", {*range(1, 10)} - {skipped}),
    ):
        reading = read(typed, model)
        for tree in (reading.tree, read(reading.echo, model).tree):
            assert Evaluator({}, model.probe)(tree) == math.prod(x[k - 1] for k in kept)


def test_a_formula_that_cancels_to_zero_gets_no_cause(tmp_path):
    path = exercise_file(tmp_path, EXERCISE % "diff(var(x), x)[i]")
    step = mark(path, r"a: \frac2N \sum_i (x_i - mean(x))")["a"]
    assert (step.status, step.diagnosis) == ("wrong", None)
