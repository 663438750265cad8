import pytest

from support import exercise_file, mark

TEXT = """
    title: T
    steps:
      - id: one
        kind: choice
        prompt: P
        options: [{text: 'Up, then down'}, {text: It falls., correct: true}, {text: a}]
      - id: all
        kind: choice
        prompt: P
        points: 2
        options: [{text: red, correct: true}, {text: blue, correct: true}, {text: loud}, {text: late}]
"""


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        *(
            (each, "correct")
            for each in ["b", "B.", "(b)", "option b", "it falls", "(b) It falls."]
        ),
        *((each, "wrong") for each in ["(a)", "c", "up, then down"]),
        *((each, "unreadable") for each in ["a", "d", "b, c", "falls", "(c) It falls."]),
    ],
)
def test_one_option(tmp_path, typed, status):
    assert mark(exercise_file(tmp_path, TEXT), f"one: {typed}")["one"].status == status


@pytest.mark.parametrize(
    ("typed", "status"), [("w X", "correct"), ("W x", "wrong"), ("w x", "unreadable")]
)
def test_letter_case_counts_where_it_tells_options_apart(tmp_path, typed, status):
    text = TEXT.replace("'Up, then down'", "$W x$").replace("It falls.", "$w X$")
    assert mark(exercise_file(tmp_path, text), f"one: {typed}")["one"].status == status


@pytest.mark.parametrize(
    ("typed", "score"),
    [
        ("a, b", 2),
        ("ab", 2),
        ("b and a", 2),
        ("blue; red", 2),
        ("a", 1),
        ("a b c", 1),
        ("a c", 0),
        ("abcd", 0),
    ],
)
def test_select_all_scores_right_picks_less_wrong_ones(tmp_path, typed, score):
    assert mark(exercise_file(tmp_path, TEXT), f"all: {typed}")["all"].score == score
