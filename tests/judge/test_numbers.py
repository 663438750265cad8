import math

import pytest

from support import JACOBIAN, NEURON, exercise_file, mark, verdict, write


def one(folder, keys, typed):
    path = exercise_file(folder, f"title: T\nsteps: [{{id: a, kind: number, prompt: P, {keys}}}]")
    return mark(path, f"a: {typed}")["a"]


@pytest.mark.parametrize(
    ("keys", "right", "wrong"),
    [
        ("answer: 1.2345, decimals: 3", ["1.234", "1.235", "1.23451"], ["1.233", "1.23"]),
        ("answer: 0.0012345", ["0.00123", "1.23e-3"], ["0.00124", "0.001", "0"]),
        ("answer: 1000", ["1000", "1004"], ["1006"]),
        ("answer: 1/3, figures: 2", ["1/3", "33%", "0,33"], ["0.3", "0.34"]),
        ("answer: 0.1 + 0.2 - 0.3", ["0", "-0.0"], ["1e-17"]),
        ("answer: 0, decimals: 2", ["0.004"], ["0.006"]),
        ("answer: 50, tolerance: 2%", ["49", "51"], ["48.9"]),
        ("answer: 6, tolerance: 0", ["6", "6.0", "6,0"], ["6.4", "[6,0]"]),
        ("answer: 9.81, unit: m/s^2", ["9.81 m/s²", "9.81m/s^2", "9.81"], ["9.8 m/s^2"]),
        ("answer: 60, unit: degrees", ["60°", "60 deg"], ["1.047"]),
        ("answer: [6, 1], any_order: true", ["1, 6", "6 1"], ["7, 2"]),
        ("answer: 50, tolerance: 0.1", ["50.1"], ["50.11"]),
    ],
)
def test_half_a_unit_of_the_last_place(tmp_path, keys, right, wrong):
    assert [one(tmp_path, keys, each).status for each in right + wrong] == ["correct"] * len(
        right
    ) + ["wrong"] * len(wrong)


def test_another_unit_is_never_taken_for_the_one_asked(tmp_path):
    step = one(tmp_path, "answer: 5, unit: m", "5 mm")
    assert (step.status, "in the unit" in step.feedback) == ("unreadable", True)


def test_any_order_credits_the_right_entries_and_echoes_what_was_typed(tmp_path):
    step = one(tmp_path, "answer: [3, 1, 2], any_order: true", "2 3 9")
    assert (step.score, step.read_as) == (pytest.approx(2 / 3, abs=1e-4), "[2, 3, 9]")


def test_radians_for_degrees(tmp_path):
    assert (
        verdict(one(tmp_path, "answer: 30 sin(30°)", f"{30 * math.sin(30):.1f}")) == "wrong/angle"
    )


def test_ambiguity_matters_only_when_the_verdicts_differ(tmp_path):
    step = one(tmp_path, "answer: 1000", "1,000")
    assert step.status == "unreadable"
    assert "as 1 or as 1000" in step.feedback
    assert one(tmp_path, "answer: 5", "1,000").status == "wrong"


@pytest.mark.parametrize(
    ("typed", "score", "words"),
    [
        ("1 0; 3 5", 2 / 3, "row 2, column 2"),
        ("9 0; 9 9", 0, "row 1, column 1"),
        ("1 9; 3 4", 3 / 4, "row 1, column 2"),
        ("1 0 3 4", 0, "a vector of 4"),
    ],
)
def test_a_matrix_scores_its_non_zero_entries(tmp_path, typed, score, words):
    step = one(tmp_path, "answer: [[1, 0], [3, 4]]", typed)
    assert step.score == pytest.approx(score, abs=1e-4)
    assert words in step.feedback


def sigmoid(z):
    return 1 / (1 + math.exp(-z))


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (f"z: 1.8\nslope: {2 * (sigmoid(1.8) - 1):.3f}", "followed"),
        (f"z: 1.8\np: 0.7\nslope: {2 * (sigmoid(1.8) - 1):.3f}", "followed"),
        ("z: 1.8\np: 0.7\nslope: -0.600", "followed"),
        (f"z: 1.8\np: 0.7\nslope: {-2 / 0.7 * sigmoid(1.8) * sigmoid(-1.8):.3f}", "followed"),
        ("p: 0.9999\nslope: 0", "wrong"),
        ("z: 0.0001\np: 0.5\nslope: -1", "wrong"),
        ("z: 1.8\np: 0.7\nslope: -1.100", "correct"),
        (f"z: 0.4\nslope: {2 * (sigmoid(0.4) - 1):.3f}", "wrong"),
    ],
)
def test_follow_through_a_derivative(sheet, expected):
    assert mark(NEURON, sheet)["slope"].status == expected


CHAIN = """
    title: T
    variables: {x: {value: 3}, w: {value: 1.5}}
    define: {u: w*x, L: (u - 7)^2}
    steps:
      - {id: u, kind: number, prompt: P, answer: u}
      - {id: outer, kind: number, prompt: P, answer: 'diff(L, u)'}
      - {id: whole, kind: number, prompt: P, answer: 'diff(L, w)', points: 2}
"""


def test_a_wrong_local_slope_is_carried_at_the_courses_rate(tmp_path):
    write(tmp_path, {"course.yaml": "defaults: {followed: 0.5}"})
    step = mark(exercise_file(tmp_path, CHAIN), "outer: -2.5\nwhole: -7.5")["whole"]
    assert (step.status, step.score) == ("followed", 1)


def test_a_value_that_makes_the_later_answer_zero_is_not_carried(tmp_path):
    assert mark(exercise_file(tmp_path, CHAIN), "u: 7\nouter: 0")["outer"].status == "wrong"


@pytest.mark.parametrize(
    ("sheet", "step", "expected"),
    [
        ("slope: -0.550", "slope", "wrong/scale"),
        ("z: 0.8", "z", "wrong/missing-term"),
        ("loss: 0.8", "loss", "wrong/rounding"),
        ("loss: 17.3", "loss", "wrong"),
    ],
)
def test_diagnoses(sheet, step, expected):
    assert verdict(mark(NEURON, sheet)[step]) == expected


def test_feedback_never_holds_the_answer():
    steps = mark(NEURON, "p: 0.55\nloss: 0.347\nslope: 1.2\ngradient: p - y") | mark(
        JACOBIAN, "at_point: 1 2 3"
    )
    assert not any(
        secret in step.feedback
        for step in steps.values()
        for secret in ("0.450", "0.798", "1.099", "1.100", "0.08", "(p − y) x")
    )


@pytest.mark.parametrize(("prompt", "expected"), [("P", "sign"), ("$p = {{p}}$", "wrong-variable")])
def test_a_slip_is_not_placed_inside_a_value_that_is_printed(tmp_path, prompt, expected):
    path = exercise_file(
        tmp_path,
        f"""
        title: T
        variables: {{z: {{value: [0.5, 2, -1]}}}}
        define: {{p: sigmoid(z)}}
        steps: [{{id: a, kind: number, prompt: '{prompt}', answer: 7 log(p)}}]
        """,
    )
    typed = [-7 * math.log(1 + math.exp(z)) for z in (0.5, 2, -1)]  # 7 log(1 - p)
    assert mark(path, f"a: {typed}")["a"].diagnosis == expected


def test_cosine_for_sine_at_30_degrees(tmp_path):
    assert verdict(one(tmp_path, "answer: 24.5 sin(30°)", "21.2")) == "wrong/angle"


@pytest.mark.parametrize(
    ("keys", "right", "not_right"),
    [("answer: 25.6, unit: percent", "25.6%", "2560%"), ("answer: 2, unit: 1/s", "2 1/s", "21/s")],
)
def test_units_that_look_like_part_of_the_number(tmp_path, keys, right, not_right):
    assert one(tmp_path, keys, right).status == "correct"
    assert one(tmp_path, keys, not_right).score == 0


ITERATION = """
    title: T
    variables: {w: {value: 1}, v: {value: [10, 20, 30]}}
    define: {L: (w - 4)^2, g: 'diff(L, w)', w_new: w - 4g/9, k: argmax(v) - 1}
    steps:
      - {id: first, kind: number, prompt: P, answer: w_new}
      - {id: loss, kind: number, prompt: P, answer: L, with: {w: w_new}}
      - {id: slope, kind: number, prompt: P, answer: g, with: {w: w_new}}
      - {id: second, kind: number, prompt: P, answer: w_new, with: {w: w_new}}
      - {id: k, kind: number, prompt: P, answer: k}
      - {id: entry, kind: number, prompt: P, answer: 'v[k]'}
"""


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("first: 3.67\nloss: 0.109", ["correct", "correct"]),
        ("first: 3.67\nloss: 0.111", ["correct", "correct"]),
        ("first: 3.67\nloss: 0.107", ["correct", "wrong"]),
        ("first: 2.5\nloss: 2.25\nslope: -3\nsecond: 3.83", ["wrong", *["followed"] * 3]),
        ("first: 2.5\nslope: -9\nsecond: 6.5", ["wrong", "wrong", "followed"]),
        ("k: 3\nentry: 30", ["wrong", "wrong"]),
    ],
)
def test_a_value_is_carried_into_the_next_iteration(tmp_path, sheet, expected):
    steps = mark(exercise_file(tmp_path, ITERATION), sheet).values()
    assert [step.status for step in steps if step.status != "unanswered"] == expected
