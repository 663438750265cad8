import json
import os
import subprocess
import sys

import pytest

from support import (
    FOUR,
    FOUR_RIGHT,
    GRADE,
    NEURON,
    ROOT,
    exercise_file,
    linux_only,
    posix_only,
    run,
    write,
)

GROWING = """
    title: T
    variables: {x: {value: 2, range: [0, 1]}}
    steps:
      - {id: a, kind: number, prompt: First., answer: 3x, hints: [Gentle., Blunt.], explanation: Because.}
      - {id: first, kind: function, prompt: P, arguments: [x], answer: x}
"""
MORE = """      - {id: b, kind: number, prompt: Second., answer: 4x, hidden: true, hints: [Secret.]}
      - {id: later, kind: function, prompt: P, arguments: [x], answer: x}
"""


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_first_run_starts_and_the_second_keeps_the_files(tmp_path):
    first = run("exercise3", cwd=tmp_path)
    assert (first.returncode, "softmax_jacobian(" in first.stdout) == (1, True)
    assert sorted(contents(tmp_path)) == ["exercise3.py", "exercise3.txt"]
    result = json.loads(run("3", "--json", cwd=tmp_path).stdout)
    assert (result["score"], {step["status"] for step in result["steps"]}) == (0, {"unanswered"})
    write(tmp_path, {"exercise3.txt": "my notes", "exercise3.py": "# mine"})
    run("exercise3", cwd=tmp_path)
    assert contents(tmp_path) == {"exercise3.txt": b"my notes", "exercise3.py": b"# mine"}


def test_a_new_step_is_added_once_and_nothing_is_lost(tmp_path):
    path, work = exercise_file(tmp_path, GROWING), tmp_path / "work"
    run(path, "--dir", work)
    write(work, {"e.txt": (work / "e.txt").read_text("utf-8").replace("\na:\n", "\na: 6")})
    before = contents(work)
    exercise_file(tmp_path, GROWING + MORE)
    assert "Added b to e.txt. Added later to e.py." in run(path, "--dir", work).stdout
    after = contents(work)
    assert all(after[name].startswith(before[name]) for name in before)
    assert json.loads(run(path, "--dir", work, "--json").stdout)["score"] == 1
    assert contents(work) == after


def test_files_without_the_starters_comments_gain_only_a_new_step(tmp_path):
    path = exercise_file(tmp_path, GROWING)
    work = write(tmp_path / "work", {"e.txt": "# mine\n", "e.py": "x = 1\n"})
    before = contents(work)
    run(path, "--dir", work)
    assert contents(work) == before
    exercise_file(tmp_path, GROWING + MORE)
    assert "Added b to e.txt. Added later to e.py." in run(path, "--dir", work).stdout


@pytest.mark.parametrize(
    "command",
    [
        [FOUR, "--html"],
        ["export", "gradescope", "--course", FOUR.parent, "--out"],
        ["ci", "gradescope", "--course", FOUR.parent, "--dir", ".", "--out"],
    ],
)
def test_an_output_cannot_replace_work(tmp_path, command):
    before = contents(write(tmp_path, {"four.py": FOUR_RIGHT}))
    done = run(*command, "four.py", cwd=tmp_path)
    assert (done.returncode, contents(tmp_path)) == (2, before)
    assert "must end in" in done.stderr


@posix_only
def test_a_link_is_never_read(tmp_path):
    write(tmp_path, {"key/four.py": FOUR_RIGHT, "work/notes": ""})
    (tmp_path / "work/four.py").symlink_to(tmp_path / "key/four.py")
    assert "is a link" in run(FOUR, "--dir", tmp_path / "work").stderr


def test_hints_come_one_at_a_time_and_explanations_once(tmp_path):
    path = exercise_file(tmp_path, GROWING + MORE)
    assert ["Blunt" in run("hint", path, cwd=tmp_path).stdout for _ in range(3)] == [
        False,
        True,
        True,
    ]
    assert "Secret" not in run("hint", path, "--step", "b", cwd=tmp_path).stdout
    write(tmp_path, {"e.txt": "a: 6\nb: -8"})
    assert ["Because" in run(path, cwd=tmp_path).stdout for _ in range(2)] == [True, False]
    hidden = json.loads(run(path, "--json", cwd=tmp_path).stdout)["steps"][2]
    assert (hidden["status"], hidden["diagnosis"], hidden["feedback"]) == ("wrong", None, "")


def test_the_overview_follows_saved_work(tmp_path):
    for name in ("one", "two"):
        exercise_file(tmp_path / "exercises", GROWING, name)
    assert "0 of 2 done" in run(cwd=tmp_path).stdout
    write(
        tmp_path,
        {"one.txt": "a: 6", "one.py": "from helper import first", "helper.py": "first = abs"},
    )
    listing = run(cwd=tmp_path).stdout
    assert "1 of 2 done" in listing
    assert listing.endswith("Next:  grade two\n")
    write(tmp_path, {"helper.py": "first = round"})
    assert json.loads(run("--json", cwd=tmp_path).stdout)["exercises"][0]["score"] == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["exercize3"], "Did you mean exercise3?"),
        (["3", "--step", "diagonl"], "Did you mean diagonal?"),
        (["hnit", "3"], "Did you mean hint?"),
        (["no/such.yaml"], "There is no file"),
        (["3", "--course", "nowhere"], "is not a folder"),
        (["3", "--dir", "/dev/null/x"], "cannot be used"),
    ],
)
def test_usage_errors(tmp_path, arguments, message):
    done = run(*arguments, "--json", cwd=tmp_path)
    assert done.returncode == 2
    assert message in done.stderr
    assert message in json.loads(done.stdout)["error"]


def test_a_course_with_a_seed_needs_an_id_and_the_sheet_keeps_it(tmp_path):
    write(tmp_path, {"exercises/course.yaml": "seed: term"})
    exercise_file(tmp_path / "exercises", GROWING.replace("value: 2", "value: 2, vary: [5]"))
    assert "--student" in run("e", cwd=tmp_path).stderr
    run("e", "--student", "s1", cwd=tmp_path)
    write(tmp_path, {"e.txt": (tmp_path / "e.txt").read_text("utf-8").replace("\na:", "\na: 15")})
    result = json.loads(run("e", "--json", cwd=tmp_path).stdout)
    assert (result["student"], result["score"]) == ("s1", 1)


def imported(*arguments):
    command = [sys.executable, "-X", "importtime", *GRADE[1:], *map(str, arguments)]
    for _ in range(2):  # the first fills the cache
        lines = subprocess.run(
            command, capture_output=True, text=True, check=False
        ).stderr.splitlines()
    modules = {line.rpartition("|")[2].strip() for line in lines if line.startswith("import time")}
    heavy = {
        "numpy",
        "mpmath",
        "sympy",
        "yaml",
        "jinja2",
        "pylatexenc",
        "plotille",
        "markdown_it",
        "msgspec",
    }
    return heavy & modules, {each for each in modules if each.startswith("grader")}


def test_a_warm_check_imports_only_what_it_uses(tmp_path):
    libraries, own = imported(FOUR, "--dir", write(tmp_path, {"four.py": FOUR_RIGHT}))
    assert libraries == {"numpy", "msgspec"}
    assert not own & {"grader.maths.parser", "grader.maths.evaluate", "grader.judge.mutants"}
    sheet = "gradient: p - y\nchain: dL/dp dp/dz dz/dw = (p - y)x"
    libraries, _ = imported(NEURON, "--dir", write(tmp_path, {"neuron.txt": sheet}))
    assert libraries == {"numpy", "msgspec", "mpmath"}
    assert imported("--help")[0] == set()


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("grade exercise2", "exercise21"),
        ("grade h", "hint"),
        ("grade hint exercise1", "exercise12"),
    ],
)
def test_completion(tmp_path, words, expected):
    env = {
        "_GRADE_COMPLETE": "bash_complete",
        "COMP_WORDS": words,
        "COMP_CWORD": str(words.count(" ")),
    }
    assert f"plain,{expected}" in run(cwd=tmp_path, env=env).stdout.split()


@linux_only
@pytest.mark.parametrize("command", [["quiz", NEURON], [ROOT / "exercises/exercise1.yaml"]])
def test_a_full_disk_loses_nothing_and_leaves_no_half_file(tmp_path, command):
    import resource

    before = contents(write(tmp_path, {"neuron.txt": "# notes\n" * 40, "neuron.py": ""}))
    done = subprocess.run(
        [*GRADE, *command],
        cwd=tmp_path,
        input="-0.2\n",
        capture_output=True,
        text=True,
        check=False,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert contents(tmp_path) == before
