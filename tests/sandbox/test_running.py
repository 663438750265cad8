import pytest

from grader.judge import number
from grader.sandbox.launch import Spawner, launcher
from support import FOUR, FOUR_RIGHT, exercise_file, linux_only, mark, posix_only, result_of

TEXT = """
    title: T
    variables: {x: {range: [1, 2]}}
    steps:
      - {id: f, kind: function, prompt: P, arguments: [x], answer: x, seconds: 0.3, memory: 100}
      - {id: g, kind: function, prompt: P, arguments: [x], answer: 2x, seconds: 0.3, memory: 100}
"""
G = "def g(x):\n    return 2 * x\n"
BOTH = "def f(x):\n    return x\n" + G


@pytest.fixture(params=["default", "spawn"])
def check(request, tmp_path):
    path = exercise_file(tmp_path, TEXT)
    using = Spawner() if request.param == "spawn" else None
    return lambda code: result_of(path, {"e.py": code}, using=using)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("while True: pass", "out of time"),
        ("import time; time.sleep(60)", "out of time"),
        ("while True:\n        try:\n            while True: pass\n        except BaseException: pass", "out of time"),
        ("import os; os._exit(0)", "ended the Python process"),
        ("import os; os.abort()", "ended the Python process"),
        ("import sys; sys.exit(0)", "exit()"),
        ("return input()", "nobody to ask"),
        ("return f(x)", "RecursionError"),
        ("import itertools; return itertools.count()", ""),
        ("import numpy; return numpy.zeros(3_000_000)", "far more data"),
        pytest.param("return bytearray(10**9)", "out of memory", marks=linux_only),
        pytest.param("import os\n    for fd in range(3, 30):\n        try: os.write(fd, b'junk' * 9)\n        except OSError: pass", "ended", marks=posix_only),
    ],
)  # fmt: skip
def test_a_runaway_function_costs_only_its_step(check, body, message):
    f, g = check(f"def f(x):\n    {body}\n{G}").steps
    assert (f.status, g.status) == ("error", "correct")
    assert message in f.feedback


@pytest.mark.parametrize(
    "scratch",
    [
        "1/0",
        "import missing",
        "input()",
        "raise SystemExit",
        "while True: pass",
        "import os\nos._exit(1)",
        "print 'x'",
        "def h(:\n    pass",
    ],
)
def test_scratch_code_costs_nothing_and_is_reported(check, scratch):
    result = check(f"{scratch}\n{BOTH}")
    assert result.score == 2
    assert "e.py, line" in result.notes[0]


def test_a_syntax_error_costs_only_its_own_function(check):
    f, g = check(f"def f(x):\n    return (x\n\n{G}").steps
    assert (f.status, g.status) == ("error", "correct")


def test_a_traceback_shows_only_the_students_lines(check):
    code = (
        "import numpy as np\ndef h(x):\n    return np.linalg.inv(x)\ndef f(x):\n    "
        "print('a' * 10**7)\n    return h(x)\n"
    )
    step = check(code).steps[0]
    assert step.feedback.splitlines()[-2:] == [
        "e.py, line 6: return h(x)",
        "e.py, line 3: return np.linalg.inv(x)",
    ]
    assert step.printed == "a" * 600


def test_the_main_block_does_not_run(check):
    assert check(BOTH + "if __name__ == '__main__':\n    f = None").score == 2


def test_a_misspelt_function_gets_a_suggestion():
    step = mark(FOUR, code=FOUR_RIGHT.replace("def sigmoid", "def sigmiod"))["sigmoid"]
    assert step.status == "unanswered"
    assert "Did you mean sigmoid?" in step.feedback


@linux_only
def test_a_child_that_cannot_start_is_not_the_students_zero(tmp_path):
    with launcher() as dead:
        pass
    result = result_of(exercise_file(tmp_path, TEXT), {"e.py": BOTH}, using=dead)
    assert [(step.status, step.score) for step in result.steps] == [("failed", None)] * 2
    assert (result.score, result.exit_status) == (None, 2)


def test_hidden_cases_cannot_be_passed_to_a_visible_step(tmp_path):
    path = exercise_file(tmp_path, TEXT.replace("answer: x,", "answer: x, hidden: true,"))
    code = (
        "seen = []\ndef f(x):\n    seen.append(x)\n    return x\ndef g(x):\n    return 2 * x "
        "+ len(seen)\n"
    )
    assert mark(path, code=code)["g"].status == "correct"


def test_the_environment_does_not_reach_the_child(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_TOKEN", "1")
    code = "import os\ndef f(x):\n    return x + ('COURSE_TOKEN' in os.environ)\n"
    with launcher() as fresh:
        assert mark(exercise_file(tmp_path, TEXT), code=code, using=fresh)["f"].status == "correct"


def test_code_starts_loading_once_and_before_the_sheet_is_marked(tmp_path, monkeypatch):
    events = []

    class Noting(Spawner):
        def start(self, packages):
            events.append("start")
            return super().start(packages)

    judge = number.judge
    monkeypatch.setattr(number, "judge", lambda *given: events.append("sheet") or judge(*given))
    path = exercise_file(tmp_path, TEXT + "      - {id: a, kind: number, prompt: P, answer: 1 + 2}")
    result = result_of(path, {"e.py": BOTH, "e.txt": "a: 3"}, using=Noting())
    assert (events, result.score) == (["start", "sheet"], 3)
