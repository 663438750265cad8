import pytest

import grader.maths.slopes
from grader.authoring.verify import Verification
from grader.exercise.course import Course
from grader.maths.tree import name
from support import DATA, exercise_file, run, shared_launcher, write

BASE = """
title: T
variables:
  x: {value: 1.7, range: [0.5, 3]%s}
  w: {value: 0.9, range: [-2, 2]}
  y: {value: 1, choices: [0, 1]}
define:
  z: w*x
  q: sigmoid(z)
steps:
  - {id: a, prompt: P, %s}
"""


def verified(folder, step, files=None, vary=""):
    text = (BASE % (vary, step)).replace("prompt: P, ", "", step.count("prompt: '"))
    path = exercise_file(write(folder, files or {}), text)
    return Verification(Course(folder), path, folder / "solutions", shared_launcher())


NUMBER, FORMULA, FUNCTION = (
    "kind: number, ",
    "kind: formula, ",
    "kind: function, arguments: [w, x], ",
)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (NUMBER + "answer: z/1000, decimals: 2", "0 passes"),
        (NUMBER + "answer: z, tolerance: 1", "A likely mistake passes"),
        (NUMBER + "answer: z, mistakes: [{answer: z + 1e-5, feedback: F}]", "passes as right"),
        (NUMBER + "answer: z, mistakes: [{answer: 2z, feedback: F}, {answer: z + z, feedback: G}]", "same number"),
        (NUMBER + "answer: sin(1e15 z)", "unstable"),
        (NUMBER + "answer: z, prompt: 'Is it {{z}}?'", "The prompt holds the answer"),
        (NUMBER + "answer: q, hints: [Think., About 0.822.]", "Hint 2 holds the answer"),
        (FORMULA + "answer: 'diff(q, z)', using: [q], hints: ['Recall $q'' = q(1 - q)$.']", "Hint 1 holds"),
        (FORMULA + "answer: 'diff(q, w)', using: [q]", "cannot be written using only q"),
        (FORMULA + "answer: q - y, using: [q]", "cannot be written using only q"),
        (FORMULA + "answer: log(w)", "not finite"),
        (FORMULA + "answer: z, mistakes: [{answer: x*w, feedback: F}]", "equals the answer"),
        (FORMULA + "answer: z, mistakes: [{answer: 2z, feedback: F}, {answer: z + z, feedback: G}]", "are equal"),
        (FUNCTION + "answer: sqrt(z)", "not finite"),
        (FUNCTION + "answer: sin(1e13 z)", "unstable"),
        (FUNCTION + "answer: z, tolerance: 2", "Returning 0"),
        (FUNCTION + "answer: x + w/1000, tolerance: 1%", "A likely mistake passes"),
        (FUNCTION + "answer: x*w^2, mistakes: [{answer: abs(x)*w^2, feedback: F}]", "passes as right"),
        (FUNCTION + "answer: z, starter: 'a = lambda w, x: w * x'", "the starter file earns points"),
        ("kind: choice, hints: [It is the second bias.], options: [{text: the second bias, correct: true}, {text: B}]", "Hint 1 holds"),
        (NUMBER + "answer: z, hidden: true}\n  - {id: b, kind: number, prompt: P, answer: q", "the definition of z"),
    ],
)  # fmt: skip
def test_a_planted_fault_is_caught(tmp_path, step, message):
    assert any(
        message in each.message and each.line == 11 for each in verified(tmp_path, step).problems
    )


@pytest.mark.parametrize(
    "step",
    [
        FORMULA + "answer: 'diff(q, w)', using: [q, x], hints: ['Use $q(1 - q)$.']",
        NUMBER + "answer: q, hidden: true",
        FUNCTION + "answer: q",
    ],
)
def test_a_sound_step_passes_with_a_notice_of_no_solution(tmp_path, step):
    found = verified(tmp_path, step)
    assert found.problems == []
    assert ["no solution" in each.message for each in found.notices] == [True]


def test_a_wrong_solution(tmp_path):
    (problem,) = verified(tmp_path, NUMBER + "answer: z", {"solutions/e.txt": "a: -1.53"}).problems
    assert "the solution is marked `wrong` (e.txt:1" in problem.message


def test_a_variant_with_no_answer(tmp_path):
    (problem,) = verified(tmp_path, NUMBER + "answer: 1/(x - 2)", vary=", vary: [1, 2]").problems
    assert "with --student" in problem.message


def test_a_wrong_derivative(tmp_path, monkeypatch):
    right = grader.maths.slopes.local_slope
    monkeypatch.setattr(
        grader.maths.slopes,
        "local_slope",
        lambda op, *rest: name("out") if op == "sigmoid" else right(op, *rest),
    )
    messages = [
        each.message for each in verified(tmp_path, NUMBER + "answer: 'diff(q, w)'").problems
    ]
    assert [each.split("with ")[1][:5] for each in messages] == ["sympy", "finit"]


def test_strength_counts_what_a_loose_tolerance_lets_by(tmp_path):
    tight = verified(tmp_path / "tight", FUNCTION + "answer: x + w/1000")
    loose = verified(tmp_path / "loose", FUNCTION + "answer: x + w/1000, tolerance: 1%")
    assert loose.caught < loose.mutants == tight.mutants == tight.caught


def test_the_command_passes_sound_exercises_and_lists_every_file_with_errors(tmp_path):
    assert run("verify", "--course", DATA / "exercises").stdout.endswith("No problems.\n")
    write(tmp_path, {"a.yaml": "title: A", "b.yaml": "title: [", "course.yaml": "order: [c]"})
    done = run("verify", "--course", tmp_path)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (2, "3 problems.")


def test_the_worked_solution():
    output = run("show", DATA / "exercises/neuron.yaml", "--key").stdout
    assert "sympy: diff(L, w) = -x*(-p + y)" in output
    assert "= -1.099667995" in output


def test_new_never_overwrites(tmp_path):
    write(tmp_path, {"solutions/mine.py": "kept"})
    assert "exists already" in run("new", "mine", cwd=tmp_path).stderr
    assert not (tmp_path / "exercises").exists()
