import json

import pytest

from grader.submission.names import exercise_of
from support import FOUR, FOUR_RIGHT, FOUR_WRONG, result_of, run, write

STUB = "import numpy as np\nDATA = np.eye(2)\n\ndef sigmoid(z):\n    raise NotImplementedError\n"


def notebook(*cells):
    listed = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Work"}, *listed]})


def statuses(files, **options):
    return {step.status for step in result_of(FOUR, files, **options).steps}


@pytest.mark.parametrize(
    "name",
    [
        "Four.py",
        "four (1).py",
        "four-2.py",
        "four.py.txt",
        "Copy of four.py",
        "hw/src/four.py",
        "my_four_final.py",
    ],
)
def test_names_that_platforms_give(name):
    assert statuses({name: FOUR_RIGHT}, handed_in=True) == {"correct"}


@pytest.mark.parametrize(
    "saved",
    [
        FOUR_RIGHT.replace("\n", "\r\n").encode("utf-8-sig"),
        ("# coding: cp1252\n# Café\n" + FOUR_RIGHT).encode("cp1252"),
        ("Homework 1, by me\n" + FOUR_RIGHT).encode(),
    ],
)
def test_scripts_as_people_save_them(saved):
    assert statuses({"four.py": saved}) == {"correct"}


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (FOUR_RIGHT.encode("utf-16"), "UTF-8"),
        (FOUR_RIGHT.replace("    ", "\xa0" * 4).encode(), "U+00A0"),
        (FOUR_RIGHT.replace("1 / (1", "“1” / (1").encode(), "U+201C"),
        (b"#" * 600_000, "500,000"),
    ],
)
def test_an_unreadable_script_names_the_cause(saved, cause):
    step = result_of(FOUR, {"four.py": saved}).steps[0]
    assert step.status == "error"
    assert cause in step.feedback


def test_a_notebook_with_magics_and_a_failing_cell_beside_an_untouched_stub():
    cells = [
        "%matplotlib inline\n!pip install x",
        "%%bash\nls -l",
        f"%%time\n{FOUR_RIGHT}",
        "1/0",
        "np.exp?",
    ]
    result = result_of(FOUR, {"four.py": STUB, "four.ipynb": notebook(*cells)})
    assert result.score == 4
    assert "four.ipynb, cell 5, line 1" in result.notes[0]


def test_two_different_files_are_never_guessed_between():
    files = {"four.py": FOUR_WRONG, "four (1).py": FOUR_RIGHT}
    assert statuses(files, handed_in=True) == {"pending"}
    assert statuses(files) == {"correct", "wrong"}
    assert statuses(files | {"four.py": FOUR_RIGHT}, handed_in=True) == {"correct"}


def test_a_loose_name_counts_only_without_real_work_under_the_right_one():
    assert statuses({"four.py": FOUR_RIGHT, "four_old.py": FOUR_WRONG}, handed_in=True) == {
        "correct"
    }
    assert statuses({"four.py": STUB, "Four done.py": FOUR_RIGHT}, handed_in=True) == {"correct"}
    assert statuses({"fourier.py": FOUR_RIGHT}, handed_in=True) == {"unanswered"}
    assert statuses({"four.py": STUB, "four.pdf": "%PDF"}, handed_in=True) == {"pending"}


@pytest.mark.parametrize("file", ["IMG_1.JPG", "hw/homework.pdf", "onlinetext.html", "text.html"])
def test_a_document_under_any_name_may_be_the_missing_work(file):
    assert statuses({file: "?"}, handed_in=True) == {"pending"}
    assert statuses({file: "?", "four.py": STUB}, handed_in=True) == {"pending"}
    assert statuses({file: "?", "four.py": FOUR_RIGHT}, handed_in=True) == {"correct"}


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("lab1-2.txt", ("lab1", False)),
        ("lab12.py", ("lab12", False)),
        ("lab1_extra (1).txt", ("lab1_extra", False)),
        ("my Lab 1 extra.py", ("lab1_extra", True)),
        ("lab1_v2.py", ("lab1", True)),
        ("lab13.py", None),
    ],
)
def test_each_file_belongs_to_one_exercise(file, expected):
    assert exercise_of(file, ("lab1", "lab12", "lab1_extra")) == expected


def test_postponed_annotations_and_nan_in_a_notebook():
    code = "from __future__ import annotations\n" + FOUR_RIGHT.replace("(z):", "(z: Missing):")
    assert statuses({"four.ipynb": notebook(code)[:-1] + ', "x": NaN}'}) == {"correct"}


def test_sibling_modules_packages_and_data_can_be_used(tmp_path):
    main = "from helper import *\nassert open('data/n.csv').read() == '3'\n"
    files = {
        "four.py": main,
        "helper.py": "from lib.inner import *",
        "lib/inner.py": FOUR_RIGHT,
        "data/n.csv": "3",
    }
    result = json.loads(run(FOUR, "--dir", write(tmp_path, files), "--json").stdout)
    assert (result["score"], result["notes"]) == (4, [])
