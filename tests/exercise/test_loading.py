import jsonschema
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import GraderError
from grader.exercise.course import Course, locate
from grader.exercise.document import json_schema
from grader.exercise.problems import AuthoringError
from grader.exercise.schema import ExerciseKeys
from support import DATA, NEURON, ROOT, exercise_file, key_of, mark, write

STEP = "steps: [{id: a, kind: number, prompt: P, answer: '1'}]\n"


def problems(folder, text):
    with pytest.raises(AuthoringError) as raised:
        key_of(exercise_file(folder, text))
    return [(each.line, each.message) for each in raised.value.problems]


def test_all_errors_come_at_once_with_line_and_fix(tmp_path):
    found = problems(
        tmp_path,
        """\
        title: T
        variables:
          x: {value: 2, rnage: [0, 1]}
          w: {range: [2, 1]}
        define:
          a: b + 1
          b: sigmod(x)
          c: b + w
        steps:
          - id: one
            kind: numbr
            prompt: P
          - id: two
            kind: number
            prompt: Use {{y}}.
            answer: x
            decimals: many
            using: [x]
            points: 1
            points: 2
          - {id: two, kind: choice, prompt: P, options: [{text: a}, {text: b}]}
        """,
    )
    expected = [
        (3, "Did you mean range?"),
        (4, "lower number"),
        (6, "before it is defined"),
        (7, "Did you mean sigmoid?"),
        (11, "Did you mean number?"),
        (13, "y is not a known name"),
        (17, "whole number"),
        (18, "formula and derivation"),
        (20, "given twice"),
        (21, "correct: true"),
        (21, "Rename one"),
    ]
    assert [line for line, _ in found] == [line for line, _ in expected]
    assert all(text in message for (_, message), (_, text) in zip(found, expected, strict=True))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "title is missing"),
        ("- a list", "must be a mapping"),
        ("title: T\n\tsteps: []", "not tabs"),
        ("title: a: b", "single quotes"),
        ('title: "\\beta"\n' + STEP, "single quotes"),
        ("format: 2\nnew_key: 1", "Upgrade stepgrade"),
        ("title: T\nsteps: [{id: a, kind: number, prompt: P, answer: diff(1, x)}]", "put a value that has a comma in quotes"),
        ("title: " + "[" * 5000, "nest"),
        ("title: T\ndefine:\n  a: &a [*a, *a]\n" + STEP, "repeat too much"),
        ("title: T\nvariables: {x: {range: [0, 1]}}\n" + STEP.replace("'1'", "x"), "Give it a `value`"),
        ("title: T\n" + STEP.replace("'1'", "1/0"), "not a finite number"),
        ("title: T\nvariables: {x: {range: [0, 1]}}\nsteps: [{id: f, kind: function, prompt: P, answer: x}]", "Add it to arguments"),
        ("title: T\nvariables: {x: {range: [-2, -1]}}\nsteps: [{id: f, kind: formula, prompt: P, answer: log(x)}]", "undefined on its domain"),
        ("title: T\nsizes: {N: [1, 3]}\nvariables: {x: {shape: [N, N], range: [0, 1], value: [[1, 2]]}}\n" + STEP, "does not fit its shape"),
    ],
)  # fmt: skip
def test_each_fault_is_named(tmp_path, text, message):
    assert any(message in each for _, each in problems(tmp_path, text))


def test_scalars_mean_what_they_look_like(tmp_path):
    path = exercise_file(
        tmp_path,
        """
        title: T
        variables: {no: {value: 010}, eps: {value: 1e-8}}
        steps:
          - {id: a, kind: number, prompt: P, answer: no * eps}
          - {id: b, kind: choice, prompt: P, options: [{text: yes}, {text: no, correct: yes}]}
        """,
    )
    assert {each.status for each in mark(path, "a: 1e-7\nb: no").values()} == {"correct"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(tmp_path, encoding):
    write(
        tmp_path, {"neuron.yaml": NEURON.read_text("utf-8").replace("\n", "\r\n").encode(encoding)}
    )
    assert mark(tmp_path / "neuron.yaml", "z: -0.2")["z"].status == "correct"


def test_a_legacy_encoding_is_named(tmp_path):
    write(tmp_path, {"e.yaml": ("title: Café\n" + STEP).encode("cp1252")})
    with pytest.raises(AuthoringError, match=r"e\.yaml:1: This is not UTF-8"):
        key_of(tmp_path / "e.yaml")


SOURCES = [
    (DATA / "exercises" / f"{name}.yaml").read_text("utf-8")
    for name in ("neuron", "jacobian", "stairs")
]
EDITS = [
    "",
    "x",
    "0",
    "-1",
    "[]",
    "{}",
    "[1]",
    ":",
    ",",
    "\n",
    "  ",
    "any",
    "*",
    "&a",
    "1e99",
    "N",
    "[[1]]",
]


@settings(max_examples=max(60, settings().max_examples // 10))
@given(st.sampled_from(SOURCES), st.floats(0, 1), st.integers(0, 12), st.sampled_from(EDITS))
def test_a_damaged_file_loads_or_is_reported(tmp_path, source, where, cut, inserted):
    at = int(where * len(source))
    path = write(tmp_path, {"e.yaml": source[:at] + inserted + source[at + cut :]}) / "e.yaml"
    try:
        assert key_of(path).exercise.steps
    except AuthoringError as error:
        assert all(each.line >= 1 and each.message for each in error.problems)


def test_the_json_schema_agrees_with_the_loader():
    validator = jsonschema.Draft202012Validator(json_schema(ExerciseKeys))
    for path in (ROOT / "exercises").glob("exercise*.yaml"):
        assert [
            each.message for each in validator.iter_errors(yaml.safe_load(path.read_bytes()))
        ] == []
    for fault in ("decimal: 1", "using: [x]"):
        assert not validator.is_valid(
            yaml.safe_load("title: T\n" + STEP.replace("P,", f"P, {fault},"))
        )


@pytest.mark.parametrize("typed", ["exercise3", "3", "exercise3.py", "Exercise3.txt"])
def test_an_exercise_has_several_names(tmp_path, monkeypatch, typed):
    monkeypatch.chdir(tmp_path)
    assert locate(typed, None)[1].name == "exercise3.yaml"


def test_a_course_above_the_working_folder_is_found_in_its_order(tmp_path, monkeypatch):
    names = ["a10.yaml", "a2.yaml", "z.yml"]
    write(
        tmp_path,
        {f"exercises/{name}": "" for name in names}
        | {"exercises/course.yaml": "order: [z]", "work/x": ""},
    )
    monkeypatch.chdir(tmp_path / "work")
    assert [path.stem for path in Course.find(None).in_order()] == ["z", "a2", "a10"]
    with pytest.raises(GraderError, match="Did you mean a10"):
        locate("a100", None)


@pytest.mark.parametrize(
    ("keys", "refused"),
    [
        ("answer: exp(-800)", True),
        ("answer: exp(-800), decimals: 3", False),
        ("answer: exp(-600)", False),
        ("answer: 2^60 + 1, tolerance: 0", True),
        ("answer: 2^60 + 1", False),
    ],
)
def test_a_number_that_floats_cannot_mark_is_refused(tmp_path, keys, refused):
    text = f"title: T\nsteps: [{{id: a, kind: number, prompt: P, {keys}}}]"
    if refused:
        assert "64-bit float" in problems(tmp_path, text)[0][1]
    else:
        assert key_of(exercise_file(tmp_path, text)).exercise.steps
