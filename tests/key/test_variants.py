import hashlib

import pytest

from grader.key.variant import variant_for
from grader.submission.sheet import variant_line
from support import exercise_file, key_of, mark, write

TEXT = """
    title: T
    variables:
      a: {value: 1, vary: {from: 1, to: 500}}
      b: {value: [2, 3], vary: {from: -1, to: 1, step: 0.1}}
    require: [a != 7, sum(b) > 0]
    steps:
      - {id: twice, kind: number, prompt: 'Double {{a}}.', answer: 2a, decimals: 0}
      - id: pick
        kind: choice
        prompt: P
        shuffle: true
        options: [{text: right, correct: true}, {text: no}, {text: never}, {text: not at all}]
"""


@pytest.fixture
def path(tmp_path):
    write(tmp_path, {"course.yaml": "seed: term"})
    return exercise_file(tmp_path, TEXT)


def sheet_for(path, student):
    exercise = key_of(path).exercise
    variant = variant_for(exercise, student)
    letter = "abcd"[[each.correct for each in variant.options(exercise.steps[1])].index(True)]
    return (
        f"{variant_line(variant.code, student)}\ntwice: "
        f"{2 * float(variant.values['a'].text)}\npick: {letter}"
    )


def test_the_draw_is_a_fixed_function_of_seed_exercise_and_id(tmp_path):
    def digest(*parts):
        data = b"".join(len(part).to_bytes(8, "little") + part.encode() for part in parts)
        return hashlib.blake2b(data, digest_size=16).hexdigest()

    write(tmp_path, {"course.yaml": "seed: term"})
    exercise = key_of(
        exercise_file(tmp_path, TEXT.replace("require: [a != 7, sum(b) > 0]", ""))
    ).exercise
    expected = 1 + int(digest(f"{digest('term', 'e', 's1')} 0 a"), 16) % 500
    assert float(variant_for(exercise, " S1 ").values["a"].text) == expected


def test_a_stored_sheet_still_opens(path):
    sheet = "# Variant: 0b2e84e5 for s1\ntwice: 372.0\npick: a"
    assert [each.status for each in mark(path, sheet, student="s1").values()] == ["correct"] * 2


def test_students_differ_and_meet_the_requirements(path):
    exercise = key_of(path).exercise
    variants = [variant_for(exercise, f"s{n}") for n in range(60)]
    assert len({each.values["a"] for each in variants}) > 45
    assert len({each.options(exercise.steps[1])[0].text for each in variants}) == 4
    assert all(sum(float(entry.text) for entry in each.values["b"].args) > 0 for each in variants)


@pytest.mark.parametrize("student", ["s1", None])
def test_a_sheet_remembers_its_variant(path, student):
    assert [
        each.status for each in mark(path, sheet_for(path, "s1"), student=student).values()
    ] == ["correct"] * 2


def test_no_one_is_marked_on_numbers_that_are_not_theirs(path):
    friends, unnamed, stale = sheet_for(path, "s2"), "twice: 2", sheet_for(path, "s1")
    exercise_file(path.parent, TEXT.replace("to: 500", "to: 499"))
    for sheet in (friends, unnamed, stale):
        step = mark(path, sheet, student="s1")["twice"]
        assert (step.status, step.score) == ("pending", None)


def test_rewording_an_option_moves_none(path):
    sheets = {f"s{n}": sheet_for(path, f"s{n}") for n in range(8)}
    exercise_file(path.parent, TEXT.replace("never", "not ever").replace("text: right", "text: so"))
    assert {mark(path, sheet)["pick"].status for sheet in sheets.values()} == {"correct"}


def test_without_a_seed_the_written_values_are_everyones(tmp_path):
    assert (
        mark(exercise_file(tmp_path, TEXT), "twice: 2", student="s1")["twice"].status == "correct"
    )
