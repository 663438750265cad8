import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from grader.maths.numbers import number_readings
from grader.maths.tree import MathsError

SQUARE = [[1, -2], [0.5, 4]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("−0.2", -0.2),
        ("- .2", -0.2),
        ("-1/5", -0.2),
        (r"$-\frac{1}{5}$", -0.2),
        ("¾", 0.75),
        ("1½", 1.5),
        (r"-1\frac12", -1.5),
        ("1 1/2", 1.5),
        ("0{,}450", 0.45),
        ("0.4502…", 0.4502),
        ("0.45017 ≈ 0.450", 0.45),
        ("0,450", 0.45),
        ("1,5", 1.5),
        ("1,234,567.5", 1234567.5),
        ("12 345,5", 12345.5),
        ("≈ 50.5 %", 0.505),
        ("2×10^-3", 0.002),
        ("2·10⁻³", 0.002),
        (r"2 \times 10^{-3}", 0.002),
        ("10^3", 1000),
        ("p = 0.45.", 0.45),
        ("np.float64(0.45)", 0.45),
        ("(1, 2, 3)", [1, 2, 3]),
        ("1,2,3", [1, 2, 3]),
        ("z = -1, p = 0.25", [-1, 0.25]),
        ("8×15x3", [8, 15, 3]),
        ("4x2; 4 by 3", [[4, 2], [4, 3]]),
        ("z = 0.4·2 - 1 = -0.2", -0.2),
        ("max(1, 2) = 2", 2),
        ("[1 2 3]^T", [1, 2, 3]),
        ("0,5; 0,25", [0.5, 0.25]),
        ("1\n2", [1, 2]),
        ("1 -2\n0.5 4", SQUARE),
        ("1/2 [2 -4; 1 8]", SQUARE),
        ("{1, 6}", [1, 6]),
        ("[1, -2; 1/2, 4]", SQUARE),
        ("[1 -2]\n[.5 4]", SQUARE),
        ("[[1, .5], [-2, 4]].T", SQUARE),
        (r"\begin{bmatrix} 1 & -2 \\ 0.5 & 4 \end{bmatrix}", SQUARE),
    ],
)
def test_as_people_type_them(text, expected):
    (got,) = number_readings(text, np.shape(expected))
    assert got.tolist() == expected


def test_a_comma_before_three_digits_has_two_readings():
    assert number_readings("1,000", ()) == [1, 1000]


@pytest.mark.parametrize(
    "text",
    [
        "sigmoid(-0.2)",
        "0.8 - 1",
        "1/0.45",
        "1/0",
        "nan",
        "9^9^9",
        "(0.45",
        "1 2; 3",
        "[1 ... 3]",
        "1e999",
        "1e-400",
        "0.4 = 0.5",
        "0.4 or 0.5",
        "0.4 or p = 0.5",
    ],
)
def test_what_is_not_one_value_is_refused(text):
    with pytest.raises(MathsError):
        number_readings(text, ())


@given(
    arrays(float, array_shapes(max_dims=3, max_side=9), elements=st.floats(-1e6, 1e6)).filter(
        lambda a: a.size < 900
    )
)
def test_whatever_numpy_prints_reads_back(array):
    for text in (str(array), repr(array), str(array.tolist())):
        assert np.allclose(number_readings(text, array.shape)[0], array, rtol=1e-7, atol=1e-8)


@given(st.text("0123456789.,;-+/%e[]() \n^×=", max_size=16))
def test_any_text_gives_finite_numbers_or_a_message(text):
    try:
        assert all(np.isfinite(each).all() for each in number_readings(text, (2,)))
    except MathsError as error:
        assert str(error).endswith((".", "›"))
