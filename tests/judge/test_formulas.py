import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from grader.maths.printing import printed
from grader.maths.tree import ONE, TWO, name, node, number, rewrite
from support import JACOBIAN, NEURON, STAIRS, exercise_file, mark, verdict
from trees import scalar_trees

EXERCISE = """
    title: T
    variables: {x: {range: [-3, 3]}, y: {range: [-2, 2]}, w: {range: [0.5, 3]}}
    steps: [{id: a, kind: formula, prompt: P, answer: '%s'}]
"""
IDENTITIES = {
    "add": lambda a, b: b - -a,
    "sub": lambda a, b: -(b - a),
    "mul": lambda a, b: ((a + b) ** TWO - a**TWO - b**TWO) / TWO,
    "sigmoid": lambda a: (ONE + node("tanh", a / TWO)) / TWO,
    "tanh": lambda a: ONE - TWO / (node("exp", TWO * a) + ONE),
    "cos": lambda a: ONE - TWO * node("sin", a / TWO) ** TWO,
    "softplus": lambda a: a - node("ln", node("sigmoid", a)),
}
fewer = settings(max_examples=max(40, settings().max_examples // 10))


def judged(folder, reference, typed):
    return mark(exercise_file(folder, EXERCISE % reference), f"a: {typed}")["a"]


def rewritten(tree):
    return rewrite(
        tree, lambda part: IDENTITIES[part.op](*part.args) if part.op in IDENTITIES else part
    )


@fewer
@given(scalar_trees())
def test_rewritten_but_equal_is_right(tmp_path, tree):
    typed = printed(rewritten(tree))
    assume(len(typed) < 3000)
    assert judged(tmp_path, printed(tree), typed).status == "correct"


@fewer
@given(scalar_trees(), st.sampled_from(["1", "1e-9", "1e-25"]), st.sampled_from("xyw"))
def test_perturbed_is_wrong(tmp_path, tree, size, variable):
    typed = printed(rewritten(tree) + number(size) * name(variable))
    assume(len(typed) < 3000)
    assert judged(tmp_path, printed(tree), typed).status == "wrong"


@pytest.mark.parametrize(
    ("reference", "typed", "status"),
    [
        ("x/2", "1/2x", "unreadable"),
        ("x/2", "1/2 x", "correct"),
        ("1/(2x)", "1/2 x", "unreadable"),
        ("x", "1/2x", "wrong"),
        ("x", "x^2/x", "correct"),
        ("x > 0", "x >= 0", "correct"),
        ("x", "x if abs(x - 1.2345) > 1e-4 else 0", "wrong"),
        ("log(x^2)", "2 log(x)", "wrong"),
        ("x", "x + exp(-1000w)", "wrong"),
        ("x", "9^9^9^9", "wrong"),
        ("x + y", "x + y if x - y < 4.9 else 0", "wrong"),
        ("log(1 + exp(2000 x))", "-log(1 - sigmoid(2000 x))", "correct"),
        ("e^(-x^2/2)", "e^-x^2/2", "unreadable"),
        ("x", "x + 0 = 2x - x", "correct"),
        ("x", "x + 1 = x", "wrong"),
        ("[[x, y], [1, -w]]", "[x y; 1 -w]", "correct"),
    ],
)
def test_verdicts(tmp_path, reference, typed, status):
    assert judged(tmp_path, reference, typed).status == status


def test_a_wrong_formula_comes_with_a_point_where_it_really_fails(tmp_path):
    feedback = judged(tmp_path, "x", "x + relu(x - 2)^2").feedback
    assert float(feedback.split("x = ")[1].strip(". ")) in (2.5, 3)


def test_a_rounded_constant_and_a_banned_function(tmp_path):
    assert verdict(judged(tmp_path, "2 pi w", "6.283 w")) == "wrong/rounding"
    assert (
        verdict(judged(tmp_path, "sigmoid(x)', rules: {banned: [sigmoid]}, explanation: '", "σ(x)"))
        == "wrong/form"
    )


def test_a_condition_that_few_points_meet(tmp_path):
    path = exercise_file(
        tmp_path,
        """
        title: T
        variables: {n: {range: [1, 50], integer: true}, v: {shape: [2], range: [1, 2]}}
        steps: [{id: a, kind: formula, prompt: P, answer: n v, when: n == 17}]
        """,
    )
    assert [mark(path, f"a: {n} v")["a"].status for n in (17, 16)] == ["correct", "wrong"]


def test_a_position_out_of_range_is_wrong_and_not_a_failure():
    assert mark(JACOBIAN, "diagonal: p_i(1 - p_{i+1})")["diagonal"].status == "wrong"


def test_matrices_do_not_commute_and_wrong_entries_are_named():
    assert verdict(mark(STAIRS, "rule: (P - Y)^T A / N")["rule"]) == "wrong/transposed"
    assert verdict(mark(STAIRS, "rule: (P - Y) A^T / N")["rule"]) == "wrong/shape"
    assert "diagonal is right" in mark(JACOBIAN, "matrix: diag(p(1 - p))")["matrix"].feedback


@pytest.mark.parametrize(
    ("lines", "expected", "score"),
    [
        (["= dL/dp · dp/dz · dz/dw", "= (p - y)x"], "correct", 1),
        (["dL/dw = xp", "    - xy", "dL/dw = (p - y)x"], "correct", 1),
        (["xp - xy", "(p - y)x"], "correct", 1),
        ([r"\begin{aligned} g &= xp - xy \\", r"&= (p - y)x \end{aligned}"], "correct", 1),
        (["d/dw (-y ln p - (1 - y) ln(1 - p)) = (p - y)x"], "correct", 1),
        (["= (p - y)x"], "wrong/form", 0),
        (["= 1 (p - y)x + 0", "= (p - y)x"], "wrong/form", 0),
        (["= (p - y)x", "= x*(-y + p)"], "wrong/form", 0),
        (["= g", "= diff(L, w)", "= (p - y)x"], "wrong/form", 0),
        (["= (p - y)x", "= (σ(z) - y)x"], "wrong/form", 0),
        (["= xp - xy", "= (p + y)x"], "partial/sign", 0.25),
        (["= diff(L, w)", "= p"], "wrong", 0),
    ],
)
def test_derivations(lines, expected, score):
    step = mark(NEURON, "chain:\n" + "".join(f"  {line}\n" for line in lines))["chain"]
    assert step.score == score
    assert expected in (step.status, verdict(step))


def test_a_secret_name_is_unknown_in_a_visible_step(tmp_path):
    path = exercise_file(
        tmp_path,
        """
        title: T
        variables: {x: {range: [1, 2]}}
        define: {q: x^2}
        steps:
          - {id: a, kind: formula, prompt: P, answer: x^2 + 1}
          - {id: b, kind: formula, prompt: P, answer: q, hidden: true}
        """,
    )
    assert mark(path, "a: q + 1")["a"].status == "unreadable"


def test_a_slip_is_not_placed_inside_a_name_that_the_student_used():
    """1 - p and sigmoid(-z) are equal, and they are different slips."""
    swapped, written_out = (
        mark(NEURON, f"gradient: ({typed} - y)x")["gradient"] for typed in ("1 - p", "sigmoid(-z)")
    )
    assert (swapped.diagnosis, written_out.diagnosis) == ("wrong-variable", "sign")
    assert "sigmoid" not in swapped.feedback
    assert "how you get p" not in swapped.feedback


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("max(z)", "sort(z)[-1]", "sort(z)[0]"),
        ("sort(z)", "-flip(sort(-z))", "flip(sort(z))"),
        ("z[argsort(z)][0]", "min(z)", "z[0]"),
        ("sort(A)[:, -1]", "max(A, axis=1)", "max(A, axis=0)"),
    ],
)
def test_positions_that_depend_on_values(tmp_path, answer, right, wrong):
    path = exercise_file(
        tmp_path,
        f"""
        title: T
        sizes: {{C: [2, 4]}}
        variables: {{z: {{shape: [C], range: [-2, 2]}}, A: {{shape: [C, C], range: [-2, 2]}}}}
        steps: [{{id: a, kind: formula, prompt: P, answer: '{answer}'}}]
        """,
    )
    assert [mark(path, f"a: {each}")["a"].status for each in (right, wrong)] == ["correct", "wrong"]


def test_zero_gets_no_diagnosis():
    assert verdict(mark(NEURON, "gradient: 0")["gradient"]) == "wrong"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("max(abs(v - x)) < 1/1000", "correct"), ("norm(x - v) < 0.001", "wrong"), ("0", "wrong")],
)
def test_a_threshold_that_is_seldom_crossed(tmp_path, typed, expected):
    text = """
        title: T
        sizes: {N: [2, 5]}
        variables: {x: {shape: [N], range: [-5, 5]}, v: {shape: [N], range: [-5, 5]}}
        steps: [{id: a, kind: formula, prompt: P, answer: max(abs(x - v)) < 0.001}]
    """
    assert mark(exercise_file(tmp_path, text), f"a: {typed}")["a"].status == expected
