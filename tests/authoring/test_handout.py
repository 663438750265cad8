import pytest

from grader.key.variant import variant_for
from support import exercise_file, key_of, mark, run, write

TEXT = """
    title: T  # SECRET comment
    intro: |
      Two lines,
      with $\\beta$ and 'quotes'.
    variables:
      x: {value: 2, range: [1, 3], vary: {from: 1, to: 99}}
      k: {value: 77777}
    define: {shown: x^2, SECRET_rule: k * shown}
    files: [given.csv]
    steps:
      - {id: a, kind: number, prompt: P, answer: shown}
      - {id: b, kind: number, prompt: 'At {{x}}.', answer: SECRET_rule, with: {x: 5}, hidden: true, hints: [SECRET], explanation: SECRET}
      - {id: c, kind: choice, prompt: P, hidden: true, shuffle: true, options: [{text: A, correct: true}, {text: B, feedback: SECRET}]}
      - {id: f, kind: function, prompt: P, arguments: [x], answer: {u: SECRET_rule, v: k}, hidden: true, mistakes: [{answer: {u: k}, feedback: SECRET}]}
      - {id: g, kind: function, prompt: P, python: 'hidden.py:run', hidden: true}
"""
FILES = {
    "course.yaml": "seed: term\nprivate_seed: SECRET",
    "hidden.py": "def run(student, check): check.file('held.csv')  # SECRET",
    "held.csv": "SECRET",
    "given.csv": "1",
    "solutions/e.txt": "b: SECRET",
}


@pytest.fixture
def course(tmp_path):
    return exercise_file(write(tmp_path / "course", FILES), TEXT).parent


@pytest.mark.parametrize(
    ("target", "names"), [("handout", {"course.yaml", "e.yaml", "given.csv"}), ("html", {"e.html"})]
)
def test_no_secret_is_anywhere_in_it(tmp_path, course, target, names):
    run("export", target, "--course", course, cwd=tmp_path)
    files = {path.name: path.read_text("utf-8") for path in (tmp_path / target).rglob("*")}
    assert files.keys() - {".stepgrade-export"} == names
    assert [
        word
        for word in ("SECRET", "77777", "correct", "hidden.py")
        for text in files.values()
        if word in text
    ] == []


def test_it_asks_the_same_and_leaves_hidden_steps_pending(tmp_path, course):
    run("export", "handout", "--course", course, cwd=tmp_path)
    copies = [folder / "e.yaml" for folder in (course, tmp_path / "handout")]
    assert len({variant_for(key_of(each).exercise, "s1").code for each in copies}) == 1
    full, public = (
        run("show", each, "--student", "s1").stdout.replace("g(...)", "g()   ") for each in copies
    )
    assert full == public
    statuses = [step.status for step in mark(copies[1], "a: 4\nb: 1", "f = abs").values()]
    assert statuses == ["correct", "pending", "pending", "pending", "pending"]


def test_an_export_replaces_only_an_earlier_export(tmp_path, course):
    assert "not empty" in run("export", "handout", "--course", course, "--out", tmp_path).stderr
    run("export", "handout", "--course", course, cwd=tmp_path)
    exercise_file(course, TEXT.replace("files: [given.csv]", ""))
    run("export", "handout", "--course", course, cwd=tmp_path)
    assert not (tmp_path / "handout/given.csv").exists()
    write(tmp_path, {"handout/e.yaml": "an edit"})
    assert "has been changed" in run("export", "handout", "--course", course, cwd=tmp_path).stderr
    assert (tmp_path / "handout/e.yaml").read_text() == "an edit"
