import numpy as np
import pytest

from grader.sandbox.launch import Spawner
from support import DATA, FOUR, FOUR_RIGHT, exercise_file, mark, result_of, verdict, write

LAYERS = DATA / "exercises/layers.yaml"
TEXT = """
    title: T
    sizes: {N: [1, 40]}
    variables: {x: {shape: [N], range: [-9, 9]}}
    steps: [{id: f, kind: function, prompt: P, arguments: [x], %s}]
"""


def judged(folder, keys, body):
    return mark(exercise_file(folder, TEXT % keys), code=f"import numpy as np\n{body}")["f"]


def test_each_named_output_is_judged_alone():
    code = """import numpy as np
def bce_gradient(w, b, X, y):
    error = 1 / (1 + np.exp(-X @ w - b)) - y
    return X.T @ error, error.mean()
"""
    step = mark(LAYERS, code=code)["bce_gradient"]
    assert (verdict(step), step.score) == ("partial/scale", 0.5)
    assert step.feedback.startswith("db is right; dw is N times too large.")


def test_the_failing_call_is_small_round_and_really_fails(tmp_path):
    step = judged(tmp_path, "answer: sum(x)", "def f(x):\n    return x[:3].sum()")
    x = eval(step.call, {"np": np, "f": lambda x: x})
    assert len(x) == 4
    assert all(float(f"{each:.2g}") == each for each in x)
    assert x[:3].sum() != x.sum()


def test_a_failure_through_an_earlier_function_is_said_to_be_so():
    steps = mark(FOUR, code=FOUR_RIGHT.replace("z - z.max()", "-z"))
    assert verdict(steps["softmax"]) == "wrong/sign"
    assert verdict(steps["softmax_jacobian"]) == "wrong/earlier-function"
    both = mark(FOUR, code=FOUR_RIGHT.replace("z - z.max()", "-z").replace("(p) - ", "(p) + "))
    assert both["softmax_jacobian"].diagnosis != "earlier-function"


@pytest.mark.parametrize(
    ("keys", "body", "expected"),
    [
        ("answer: 2x", "x *= 2; return x", "partial/mutates-input"),
        ("answer: 2x, in_place: true", "x *= 2; return x", "correct"),
        ("answer: 2x", "return (2 * each for each in x)", "correct"),
        ("answer: 2x", "pass; x + x", "wrong"),
        ("answer: 2x", "return str(2 * x)", "wrong"),
        ("answer: 2x", "raise NotImplementedError", "unanswered"),
        ("answer: 1e-5 x", "return 0 * x", "wrong"),
        ("answer: x, tolerance: 1%", "return 1.005 * x", "correct"),
        ("answer: {a: x, b: 2x}", "return {'b': 2 * x, 'a': x}", "correct"),
        ("answer: {a: x, b: 2x}", "return x, x, x", "wrong/shape"),
        ("answer: 'diff(sum(relu(x)), x)'", "return x >= 0", "correct"),
        ("answer: 'diff(sum(relu(x)), x)'", "return (x > 0) + 2 * (x == 0)", "wrong"),
        ("answer: x >= 0", "return x > 0", "wrong"),
        ("answer: x^2, mistakes: [{answer: x^3, feedback: No}]", "return x**3", "wrong/authored"),
    ],
)
def test_verdicts(tmp_path, keys, body, expected):
    step = judged(tmp_path, keys, f"def f(x):\n    {body}")
    assert expected in (verdict(step), step.status)


@pytest.mark.parametrize(
    ("rules", "code", "expected"),
    [
        ("loops: false", "def f(x):\n    return sum(each for each in x)", "wrong/rule"),
        (
            "loops: false",
            "def g(x):\n    while 0: pass\n    return x.sum()\ndef f(x):\n    return g(x)",
            "wrong/rule",
        ),
        ("loops: false", "def f(x):\n    return x.sum()\nfor _ in range(2): pass", "correct"),
        (
            "loops: false",
            "def f(x):\n    return sum(a for a in x)\ndef f(x):\n    pass",
            "wrong/rule",
        ),
        ("loops: false", "if True:\n    def f(x):\n        return sum(a for a in x)", "wrong/rule"),
        ("imports: [numpy]", "import typing\ndef f(x: typing.Any):\n    return x.sum()", "correct"),
        ("banned: [np.sum]", "def f(x):\n    return x.sum()", "wrong/rule"),
        ("banned: [np.max]", "def f(x):\n    return np.amax(x.sum())", "wrong/rule"),
        (
            "banned: [np.sum]",
            "from numpy import sum as s\ndef f(x):\n    return s(x)",
            "wrong/rule",
        ),
        (
            "banned: [np.sum]",
            "def f(x):\n    sum = x @ np.ones(len(x))  # np.sum\n    return sum",
            "correct",
        ),
        ("imports: [numpy]", "def f(x):\n    import math\n    return math.fsum(x)", "wrong/rule"),
        ("imports: [numpy]", "def f(x):\n    return np.sum(x)", "correct"),
    ],
)
def test_rules(tmp_path, rules, code, expected):
    assert verdict(judged(tmp_path, f"answer: sum(x), rules: {{{rules}}}", code)) == expected


@pytest.mark.parametrize(
    ("main", "expected"),
    [
        ("# faster than old\ndef f(x):\n    return x.sum()", "correct"),
        ("import old\ndef f(x):\n    return old.f(x)", "wrong"),
        ("from old import *", "wrong"),
    ],
)
def test_rules_follow_only_real_imports(tmp_path, main, expected):
    path = exercise_file(tmp_path, TEXT % "answer: sum(x), rules: {loops: false, imports: []}")
    files = {"e.py": main, "old.py": "def f(x):\n    return sum(a for a in x)"}
    assert result_of(path, files).steps[0].status == expected


def test_a_slow_checker_does_not_use_up_the_students_time(tmp_path):
    body = "student.f(1); __import__('time').sleep(2.6); check.that(student.f(1) == 1, '')"
    write(tmp_path, {"c.py": f"def run(student, check):\n    {body}"})
    path = exercise_file(tmp_path, TEXT % "python: 'c.py:run', seconds: 0.1")
    assert mark(path, code="f = abs", using=Spawner())["f"].status == "correct"


@pytest.mark.parametrize("body", ["1 / 0", "student.f([1])", "check.that(True, '')"])
def test_a_faulty_or_empty_checker_is_never_a_grade(tmp_path, body):
    write(tmp_path, {"c.py": f"def run(student, check):\n    {body}"})
    step = judged(tmp_path, "python: 'c.py:run'", "def f(x):\n    return x")
    assert (step.status, step.score) == ("failed", None)


def test_code_under_a_leftover_stub_is_told_so():
    code = "def sigmoid(z):\n    raise NotImplementedError\n    return z"
    assert "still raises NotImplementedError" in mark(FOUR, code=code)["sigmoid"].feedback


def test_zero_for_every_input_gets_no_diagnosis():
    code = "def sigmoid(z):\n    return 0.0 * z\ndef bce(p, y):\n    return 0"
    steps = mark(FOUR, code=code)
    assert [verdict(steps[each]) for each in ("sigmoid", "bce")] == ["wrong", "wrong"]


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("x[1:] - x[:-1]", "np.diff(x)", "-np.diff(x)"),
        ("diff(prod(x), x)", "[np.delete(x, i).prod() for i in range(len(x))]", "x.prod() / x"),
        ("prod(x[1:] >= x[:-1])", "(np.diff(x) >= 0).all()", "(np.diff(x) > 0).all()"),
        ("(3000N)^2 + 1", "9e6 * len(x) ** 2 + 1", "9e6 * len(x) ** 2"),
        ("argsort(x)", "np.argsort(-x, kind='stable')[::-1]", "np.argsort(-x)"),
    ],
    ids=["an empty output", "a zero factor", "a tie", "a large count", "either order of a tie"],
)
def test_corner_cases(tmp_path, answer, right, wrong):
    steps = [judged(tmp_path, f"answer: '{answer}'", f"f = lambda x: {e}") for e in (right, wrong)]
    assert [step.status for step in steps] == ["correct", "wrong"]


def test_a_threshold_on_whole_numbers_is_tried_exactly(tmp_path):
    path = exercise_file(
        tmp_path,
        """
        title: T
        variables: {n: {range: [1, 10000000], integer: true}}
        steps:
          - {id: f, kind: function, prompt: P, arguments: [n], answer: n >= 5000}
          - {id: a, kind: formula, prompt: P, answer: n >= 5000}
        """,
    )
    for typed, expected in (("n > 4999", "correct"), ("n > 5000", "wrong"), ("n > 4998", "wrong")):
        steps = mark(path, f"a: {typed}", f"f = lambda n: {typed}")
        assert [step.status for step in steps.values()] == [expected] * 2


@pytest.mark.parametrize("ends", ["[-0.3, 0.3]", "[0.1, 0.2]", "[1.1, 1.7]"])
def test_equal_entries_do_not_fail_right_code(tmp_path, ends):
    text = TEXT.replace("[-9, 9]", ends).replace("[1, 40]", "[3, 7]")
    path = exercise_file(tmp_path, text % "answer: (x - mean(x))/(std(x) + 1e-8)")
    assert mark(path, code="f = lambda x: (x - x.mean())/(x.std() + 1e-8)")["f"].status == "correct"


RARE = """
    title: T
    sizes: {N: %s}
    variables: {x: {shape: [N], range: %s}, y: {shape: [N], range: [-5, 5]}}
    steps: [{id: f, kind: function, prompt: P, arguments: [x, y], answer: '%s'}]
"""
# Sizes, a range and a key; then right code and wrong code.
THRESHOLDS = [
    ("[20, 50]", "[0, 100]", "sum(abs(x - mean(x)) > 3 std(x))", "sum((v - x.mean())**2 > 9*x.var() for v in x)", ["np.sum(x - x.mean() > 3*x.std())", "np.sum(x.mean() - x > 3*x.std())"]),
    ("[5, 30]", "[-10, 10]", "abs(x - mean(x)) > 3 std(x)", "abs(x - x.mean()) > 3*x.std()", ["np.zeros(len(x), bool)", "abs(x - x.mean()) > 3*x.std(ddof=1)"]),
    ("[2, 8]", "[-5, 5]", "max(abs(x - y)) < 0.001", "np.all(abs(y - x) < 1e-3)", ["np.linalg.norm(x - y) < 1e-3", "abs(x - y).mean() < 1e-3", "abs(x - y).max() < 1e-2"]),
    ("[2, 8]", "[-5, 5]", "abs(x - y) < 1e-6", "np.isclose(x, y, 0, 1e-6)", ["x == y", "abs(x - y) < 1e-5"]),
    ("[2, 8]", "[0, 1]", "abs(sum(x) - 1) < 1e-6", "abs(1 - x.sum()) < 1e-6", ["x.sum() == 1", "abs(x.sum() - 1) < 1e-4"]),
    ("[2, 8]", "[-9, 9]", "norm(x) < 1e-5", "x @ x < 1e-10", ["not x.any()", "abs(x).max() < 1e-5"]),
]  # fmt: skip


@pytest.mark.parametrize(("sizes", "ends", "key", "right", "wrong"), THRESHOLDS)
def test_a_threshold_that_is_seldom_crossed(tmp_path, sizes, ends, key, right, wrong):
    path = exercise_file(tmp_path, RARE % (sizes, ends, key))
    first, *others = (
        mark(path, code=f"import numpy as np\nf = lambda x, y: {body}")["f"]
        for body in (right, *wrong)
    )
    assert [step.status for step in (first, *others)] == ["correct", *["wrong"] * len(wrong)]
    for body, step in zip(wrong, others, strict=True):
        pasted = (
            eval(step.call, {"np": np, "f": eval(f"lambda x, y: {each}")}) for each in (right, body)
        )
        assert not np.array_equal(*pasted)


CANCELLING = """
    title: T
    sizes: {N: [1, 6], D: [1, 3]}
    variables:
      v: {range: [0, 2.9e8]}
      z: {range: [-34, 34]}
      X: {shape: [N, D], range: [-5, 5]}
      a: {shape: [D], range: [-9, 9]}
    steps: [{id: f, kind: function, prompt: P, arguments: [v, z, X, a], answer: '%s'%s}]
"""
ENERGY = "9e16*(1/sqrt(1 - v**2/9e16) - 1)"
DISTANCES = "sqrt(sum((X[:, None, :] - X[None, :, :])**2, axis=2))"
SQUARES = "(X**2).sum(1)[:, None] + (X**2).sum(1) - 2*X @ X.T"
COSINE = "X @ a/sqrt((X**2).sum(axis=1)*(a @ a))"


@pytest.mark.parametrize(
    ("key", "more", "body", "expected"),
    [
        (ENERGY, "", ENERGY, "correct"),
        (ENERGY, "", "9e16/sqrt(1 - (v/3e8)**2) - 9e16", "correct"),
        (ENERGY, "", "v**2/2 + 3*v**4/8/9e16", "wrong"),
        (ENERGY, ", tolerance: 1e-6", ENERGY, "wrong/rounding"),
        (DISTANCES, "", f"sqrt(maximum({SQUARES}, 0))", "correct"),
        (DISTANCES, "", f"sqrt(maximum({SQUARES}, 1e-8))", "wrong"),
        (f"acos({COSINE})", "", f"arccos(clip({COSINE}, -1, 1))", "correct"),
        ("log(1 - sigmoid(z))", "", "log(1 - 1/(1 + exp(-z)))", "wrong/rounding"),
    ],
)
def test_rounding_is_allowed_for_up_to_a_millionth_of_the_scale(
    tmp_path, key, more, body, expected
):
    path = exercise_file(tmp_path, CANCELLING % (key, more))
    step = mark(path, code=f"from numpy import *\nf = lambda v, z, X, a: {body}")["f"]
    assert verdict(step).startswith(expected)
