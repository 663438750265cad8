import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.maths.model import Model
from grader.maths.printing import printed
from grader.maths.reading import equalities, read, readings
from grader.maths.tree import LimitError, MathsError
from trees import any_trees, array_model, scalar_model

V = array_model().probe
x, w, p, z, A, v = (V[key] for key in ("x", "w", "p", "z", "A", "v"))


def value(text, model=None):
    model = model or array_model()
    (side,) = equalities(text)
    return model.probed(readings(side, model)[0].tree)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-x^2", -(x**2)),
        ("2^3^2", 512),
        ("wx²", w * x**2),
        ("x - -w", x + w),
        ("x/w/2", x / w / 2),
        ("e^-x/2", math.exp(-x) / 2),
        ("sin^-1(x)", math.asin(x)),
        ("ln(x)^2", math.log(x) ** 2),
        (r"\sqrt[3]{-8}", -2),
        (r"\log_{10} x + log_10 w", math.log10(x * w)),
        ("||x| - |w||", abs(x - w)),
        ("0,5x", 0.5 * x),
        ("max(0,5)", 5),
        ("3! + 50%", 6.5),
        ("7 % 4 + 7 // 4", 4),
        ("sin(30°)", 0.5),
        ("ReLU(-x) + Exp(x)", math.exp(x)),
        ("0 < x < 0.5", 0),
        ("round(2.5) + round(3.5) + round(-0.6)", 5),
        ("atan2(-1, -1)", math.atan2(-1, -1)),
        ("σ'(x)", math.exp(-x) / (1 + math.exp(-x)) ** 2),
        ("d/dx (x^3)", 3 * x**2),
        (r"\frac{\partial p_i}{\partial p_j}", 0),
        ("p_2 + p2 + p[2]", 2 * p[1] + p[2]),
        ("A_{21} + A_{2,3} + A[0, -1]", A[1, 0] + A[1, 2] + A[0, 2]),
        ("pi(1 - pj)", p[0] * (1 - p[2])),
        (r"\sum_k k p_k", p @ [1, 2, 3]),
        (r"\sum_{k \ne j} p_k", p[0] + p[1]),
        (r"\sum_{k=1}^{4} k^2", 30),
        (r"\sum_{a,b} A_{ab}", A.sum()),
        ("Σ(v - x)²/4", ((v - x) ** 2).sum() / 4),
        (r"\frac{1}{4}\sum (v_k - x)^2", ((v - x) ** 2).sum() / 4),
        ("sum(p_i z_i) + sum(p)^2", p @ z + p.sum() ** 2),
        ("e^{z_i}/Σ e^{z_j}", math.exp(z[0]) / np.exp(z).sum()),
        ("sum(A[i])", A[0].sum()),
        (r"{4 \choose 2} + π", 6 + math.pi),
        ("A^t v", A.T @ v),
        (r"(I - p\mathbf{1}^T)diag(p)", np.diag(p) - np.outer(p, p)),
        ("𝟏ᵀA𝟏 + 𝟙[x > 0] + 𝟙_{x < 0}", A.sum() + 1),
        (r"w \leftarrow [1 - w]_+ + x^+ + \frac\lambda2 + {x \over 2w}", x + 0.15 + x / 2 / w),
        ("w <- w - x", w - x),
        (r"p^2_1 + \delta_i^j + x\mathbb{I}(x > 0)", p[0] ** 2 + x),
        ("np.clip(x, 0, np.inf)", x),
        ("p_i if i = j, -p_j otherwise", -p[2]),
        ("A^T v", A.T @ v),
        ("v^T A z", v @ A @ z),
        ("p * p^T", np.outer(p, p)),
        ("p @ p.T", p @ p),
        ("p·z", p @ z),
        ("p ⊙ A^T v", p * (A.T @ v)),
        ("A^T[v - 1]", A.T @ (v - 1)),
        ("diag(p)(I - p^T)", np.diag(p) @ (np.eye(3) - p)),
        ("A.mean(axis=0) + np.max(A, 0)", A.mean(0) + A.max(0)),
        ("p[:, None] * A[1:4]", p[:, None] * A[1:4]),
        (r"\left[\begin{array}{cc} x & 1 \\ 2 & w \end{array}\right]", [[x, 1], [2, w]]),
        (r"\|p\|_1 + \|p\|_\infty", p.sum() + p.max()),
        ("var(v, ddof=1)", v.var(ddof=1)),
        ("correlate(v, p)", np.correlate(v, p)),
    ],
)
def test_it_means_what_it_says(text, expected):
    got = value(text)
    assert np.shape(got) == np.shape(expected)
    assert np.allclose(got, expected, rtol=1e-12)


def test_accents_and_a_variable_named_d():
    model = Model({"xbar": 2.0, "theta_dot": 3.0, "d": 5.0})
    assert value(r"x̄ + \bar{x} + \dot\theta + θ̇ + d/dxbar (d xbar^2)", model) == 30


def test_a_sum_over_numbered_names():
    assert value(r"\sum_{k=1}^{3} k z_k", Model({"z_1": 1.0, "z_2": 10.0, "z3": 100.0})) == 321


def test_declared_names_win():
    model = Model({"gamma": 2.0, "E": 3.0, "I": 5.0, "sigma": 7.0, "e": 11.0, "T": 2.0, "W1": 13.0})
    assert value("gamma(E + I) + σ(2) + e^T + W^{(1)}", model) == 16 + 14 + 121 + 13


@pytest.mark.parametrize("text", ["1/2x", "e^2x", "1,000x", "(x - 1)/w(1 - w)", "p·z/p·p", "1½x"])
def test_both_readings_of_ambiguous_text_are_usual(text):
    assert sum(each.usual for each in readings(equalities(text)[0], array_model())) == 2
    with pytest.raises(MathsError, match="two ways"):
        read(text, array_model())


@pytest.mark.parametrize("text", ["M^2", "M^-2", "|M|", "|M[0]|"])
def test_an_author_must_say_whether_it_is_entry_by_entry(text):
    with pytest.raises(MathsError, match="two ways"):
        read(text, Model({"M": np.array([[1.0, 2], [3, 4]])}))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(x + 1", r"Expected \) at the end"),
        ("x + * w", "here: x \\+ ‹›\\* w"),
        ("sigmod(x)", "Did you mean sigmoid"),
        ("x2", "x2 is not a known name"),
        ("2 3", "Two numbers"),
        ("1.2.3", "two decimal points"),
        ("x)", "closes nothing"),
        ("p_0", "count from 1"),
        ("A A", "entry by entry"),
        ("A @ v", "shapes do not fit"),
        (r"\wx", "not a known name"),
        ("x # w", "Cannot read"),
        ("__import__('os').system('true')", "Expected a number"),
    ],
)
def test_nothing_is_dropped_or_guessed(text, message):
    with pytest.raises(MathsError, match=message):
        value(text)


@pytest.mark.parametrize(
    "text",
    [
        "x+" * 3000 + "x",
        "(" * 100 + "x" + ")" * 100,
        "x^" * 100 + "x",
        "x+" * 400 + "x",
        "1e999999999",
        "9" * 300,
        "ones(100000, 100000)",
        "outer(ones(900000), ones(900000))",
        "ones(900000, 1) * ones(900000)",
        r"\sum_{a=1}^{9999} \sum_{b=1}^{9999} a b",
    ],
)
def test_limits_are_refused(text):
    with pytest.raises(LimitError):
        value(text)


@given(any_trees())
def test_print_then_parse_keeps_the_meaning(tree):
    model = scalar_model()
    again = read(printed(tree), model)
    assert np.allclose(model.probed(again.tree), model.probed(tree), rtol=1e-9, equal_nan=True)


PIECES = [
    *"xwpzAvijCedI012.,;+-*/^_()[]{}|=<>!'%@&: \n", "sum", "\\frac", "\\sum", "if ", " else ", "max",
    "np.", "σ", "²", "^T", "∂", "diff(", "\\begin{cases}", "\\end{cases}", "\\\\", "axis=", "None",
    "\\begin{bmatrix}", "\\end{bmatrix}", " for k in range(", "reshape(", "eye(", "√", "δ", "‖", ".T",
]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=20))
def test_any_text_is_read_or_refused_in_words(text):
    try:
        echoes = [each.echo for side in equalities(text) for each in readings(side, array_model())]
    except MathsError as error:
        echoes = [str(error)]
    assert echoes
    assert all(echoes)


@given(st.lists(st.sampled_from(["0", "5", "100", ",", ",", ".", "e2", "x"]), max_size=8))
def test_digits_and_commas_are_read_or_refused_in_words(pieces):
    for text in ("".join(pieces), f"max({''.join(pieces)})"):
        try:
            echo = readings(text, array_model())[0].echo
        except MathsError as error:
            echo = str(error)
        assert echo


@pytest.mark.parametrize(
    ("text", "expected"),
    [("max(0,0.5*x)", 0.35), ("sum([x,1,0.5])", 2.2), ("1,000.5", 1000.5), ("0,5.", 0.5)],
)
def test_a_comma_before_a_decimal(text, expected):
    model = array_model()
    assert model.probed(readings(text, model)[0].tree) == pytest.approx(expected)
