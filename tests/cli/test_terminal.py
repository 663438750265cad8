"""watch and quiz, through a real terminal."""

import os
import signal
import time
from pathlib import Path

import pytest

from support import FOUR, GRADE, NEURON, exercise_file, linux_only, posix_only, write

pexpect = pytest.importorskip("pexpect")
pytestmark = posix_only
TEXT = """
    title: %s
    variables: {x: {value: 2, range: [0, 1], vary: {from: 100, to: 999}}}
    steps:
      - {id: a, kind: number, prompt: 'Triple {{x}} now.', answer: 3x, decimals: 0, hints: [Add it thrice.]}
      - {id: f, kind: function, prompt: P, arguments: [x], answer: x}
"""


@pytest.fixture
def terminal(tmp_path):
    started = []

    def start(*arguments, **env):
        env = os.environ | {"TERM": "xterm", "NO_COLOR": "1", "PYTHONIOENCODING": "utf-8"} | env
        started.append(
            pexpect.spawn(
                GRADE[0],
                [*GRADE[1:], *map(str, arguments)],
                cwd=tmp_path,
                env=env,
                encoding="utf-8",
                timeout=60,
            )
        )
        return started[-1]

    yield start
    for each in started:
        each.close(force=True)


def finished(screen):
    screen.expect(pexpect.EOF)
    screen.close()
    return screen.exitstatus


def test_watch(tmp_path, terminal):
    for name in ("one", "two"):
        exercise_file(tmp_path / "exercises", TEXT % f"Title {name}", name)
    screen = terminal("watch")
    screen.expect("Title one.*q quit")
    write(tmp_path, {"one.txt": "a: -6"})
    screen.expect("the sign is not.*q quit")
    screen.send("h")
    screen.expect("Add it thrice")
    write(tmp_path, {".draft": "a: 6"})
    (tmp_path / ".draft").replace(tmp_path / "one.txt")
    screen.expect("1 / 2.*Next: f")
    write(tmp_path, {"exercises/one.yaml": "title: ["})
    screen.expect("not valid YAML")
    screen.send("n")
    screen.expect("Title two.*q quit")
    screen.send("q")
    assert finished(screen) == 0


def test_quiz_echoes_retries_and_saves(tmp_path, terminal):
    write(tmp_path, {"neuron.txt": "# my note\nz: -0.2\n"})
    screen = terminal("quiz", NEURON)
    for prompt, typed in [
        ("Compute p", "55%"),
        ("read as  0.55", "0.450"),
        ("cross-entropy", ""),
        ("A formula in", "?"),
        ("Multiply the slopes", "x(p-y)"),
        ("x \\(p − y\\).*Derive", "xp - xy\n= (p - y)x\n"),
        ("Evaluate that", ":q"),
    ]:
        screen.expect(f"{prompt}.*> ")
        screen.sendline(typed)
    screen.expect("4 / 11")
    assert finished(screen) == 1
    assert (
        (tmp_path / "neuron.txt")
        .read_text("utf-8")
        .startswith("# my note\nz: -0.2\n# was p: 55%\np: 0.450\n")
    )


def test_a_drill_has_fresh_numbers_and_leaves_the_sheet_alone(tmp_path, terminal):
    write(tmp_path, {"e.txt": "a: 6"})
    screen = terminal("quiz", exercise_file(tmp_path, TEXT % "T"), "--drill")
    screen.expect(r"Triple (\d{3}) now")
    screen.sendline(str(3 * int(screen.match[1])))
    assert finished(screen) == 0
    assert (tmp_path / "e.txt").read_text() == "a: 6"


@pytest.mark.parametrize(("no_colour", "coloured"), [("", True), ("1", False)])
def test_colour_in_a_terminal_unless_declined(terminal, no_colour, coloured):
    assert ("\x1b[" in terminal("show", NEURON, NO_COLOR=no_colour).read()) == coloured


def working_in(folder):
    found = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        try:
            found += [link.parent.name] * str(link.readlink()).startswith(str(folder))
        except OSError:
            continue
    return found


def eventually(condition):
    for _ in range(3000):
        if condition():
            return True
        time.sleep(0.01)
    return False


@linux_only
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_check_leaves_no_process_or_scratch_folder(tmp_path, terminal, how):
    code = "def sigmoid(z):\n    open('running', 'w').close()\n    import time; time.sleep(99)"
    scratch = write(tmp_path, {"four.py": code, "scratch/.keep": ""}) / "scratch"
    screen = terminal(FOUR, TMPDIR=str(scratch))
    assert eventually(lambda: list(scratch.glob("*/running")))
    screen.kill(how)
    assert "Traceback" not in screen.read()
    assert eventually(lambda: not working_in(scratch) and not list(scratch.glob("stepgrade*")))
    assert (tmp_path / "four.py").read_text() == code
