import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.submission.sheet import read_sheet, with_answer
from support import NEURON, mark, result_of

KINDS = {"p": "number", "w_new": "number", "chain": "derivation", "why": "essay"}
CLEAN = (
    "z: -0.2\np: 0.450\ngradient: (p - y)x\nchain:\n  = xp - xy\n  = (p - y) x\nteaches: The bias\n"
)


def texts(sheet):
    return {step: answer.text for step, answer in read_sheet(sheet, KINDS).answers.items()}


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(" ", "\xa0").replace("-", "–").encode(),
        CLEAN.replace("z:", "Z :").replace("teaches", "TEACHES").replace("bias", "BIAS").encode(),
        CLEAN.replace("The bias", "“The bias”").encode(),
        CLEAN.replace("0\n", "0;\n").replace("x\n", "x;\n").encode(),
        CLEAN.replace("  =", "=").encode(),
        ("Homework 1\nName: A Student\n\n" + CLEAN).encode(),
        ("# Café\n" + CLEAN).encode("cp1252"),
        "".join(f"    {line}\n" for line in CLEAN.splitlines()).encode(),
        CLEAN.replace("z:", "z =").replace("0.450", "0.450  # by calculator").encode(),
    ],
)
def test_as_people_save_it(saved):
    result = result_of(NEURON, {"Neuron.txt.txt": saved})
    assert (result.score, result.notes) == (5, [])


@pytest.mark.parametrize(
    "saved", [CLEAN.encode("utf-16"), b"{\\rtf1 z: -0.2}", "z: 2×10^-1".encode("cp1252")]
)
def test_an_unreadable_encoding_is_named(saved):
    step = mark(NEURON, saved)["z"]
    assert step.status == "unreadable"
    assert "UTF-8" in step.feedback


def test_a_line_in_another_encoding_goes_to_staff_in_a_batch():
    steps = mark(NEURON, "z: –0.2\np: 0.450".encode("cp1252"), handed_in=True)
    assert (steps["z"].status, steps["p"].status) == ("pending", "correct")


def test_a_misspelt_id_and_stray_text_are_reported():
    result = result_of(NEURON, {"neuron.txt": "z: -0.2\nlos: 0.798\n\nI ran out of time"})
    assert "Did you mean loss?" in result.steps[2].feedback
    assert [note.split(", ")[1][:6] for note in result.notes] == ["line 2", "line 4"]


def test_an_equation_in_a_derivation_is_not_another_steps_answer():
    assert texts("chain:\n  = a\np = b\n  p: 1")["p"] == "1"


def test_an_essay_keeps_its_text():
    assert texts("why: One # two\n  p: three\n  #4\nSo: five") == {
        "why": "One # two\np: three\n#4\nSo: five"
    }


def test_a_sentence_in_an_essay_is_not_a_second_answer():
    assert texts("p: 1\nwhy: So.\nP: it falls.\n---\nEnd") == {
        "p": "1",
        "why": "So.\nP: it falls.\n---\nEnd",
    }


def test_a_new_answer_keeps_the_old_one_as_a_comment():
    sheet = with_answer("# Find p.\r\np: 1\r\nchain:\r\n", KINDS, "p", "2")
    sheet = with_answer(sheet, KINDS, "chain", "= a\n= b")
    assert sheet == "# Find p.\r\n# was p: 1\r\np: 2\r\nchain:\r\n  = a\r\n  = b\r\n"


LINES = st.lists(
    st.sampled_from(["p:", "p: 1", "W new = 2", "chain:", "  = x", "3 4", "# c", "", "why: y", "?"])
    | st.text(max_size=6)
)


@given(LINES.map("\n".join), st.sampled_from(["p", "w_new"]))
def test_saving_an_answer_loses_no_line(sheet, step):
    saved = with_answer(sheet, KINDS, step, "42")
    assert texts(saved)[step].startswith("42")
    assert all(line.strip() in saved for line in sheet.splitlines() if line != f"{step}:")


def test_a_sheet_with_no_known_id_gets_a_note():
    (note,) = result_of(NEURON, {"neuron.txt": "Q1: -0.2\nQ2: 0.45"}).notes
    assert "`z: ...`" in note
    assert result_of(NEURON, {"neuron.txt": "Name: A\nz: -0.2"}).notes == []
