import csv
import io
import json
import stat
import subprocess
import time
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

from grader.errors import GraderError
from grader.exercise.course import Course
from grader.key.cache import load_key
from grader.key.variant import variant_for
from grader.sandbox.launch import launcher
from grader.staff import selftest
from grader.staff.roster import Roster
from grader.submission.sheet import variant_line
from support import (
    FOUR,
    FOUR_RIGHT,
    FOUR_WRONG,
    GRADE,
    as_bytes,
    exercise_file,
    linux_only,
    run,
    write,
)

pytestmark = linux_only
WRITTEN = """
    title: Written
    variables: {x: {value: 2, vary: {from: 3, to: 900}}}
    define: {secret: 7x}
    steps:
      - {id: a, kind: number, prompt: P, answer: 3x, decimals: 0}
      - {id: b, kind: number, prompt: P, answer: secret, decimals: 0, hidden: true}
      - {id: why, kind: essay, prompt: P, points: 2}
"""


@pytest.fixture
def batch(tmp_path):
    write(tmp_path, {"course/four.yaml": FOUR.read_bytes()})
    return lambda source, *options: run(
        "batch", source, "--course", "course", "--out", "out", *options, cwd=tmp_path
    )


def table(path):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def totals(folder):
    return {row[0]: row[-1] for row in table(folder / "out/grades.csv")[1:]}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return data.getvalue()


def test_everyone_gets_a_row(tmp_path, batch):
    files = {
        "right/hw/Four (1).py": FOUR_RIGHT,
        "right/__MACOSX/four.py": "junk",
        "Jose\u0301/four.py": FOUR_WRONG,
        "zipper/work.zip": zipped({"a/four.py": FOUR_RIGHT}),
        "crash/four.py": "import os\nos._exit(0)",
        "empty/README.md": "",
        "photo/IMG_2041.jpg": "",
        "torn/four.py": FOUR_RIGHT,
        "torn/four-2.py": FOUR_WRONG,
        "climber/work.zip": zipped({"../four.py": FOUR_RIGHT}),
        "linker/x": "",
        "index.html": "",
        "right/data.zip": "junk",
        "right/Jos\udce9.txt": "",
        "empty/solution.py": FOUR_RIGHT,
    }
    write(tmp_path / "class", files)
    (tmp_path / "class/linker/four.py").symlink_to(tmp_path / "class/torn/four.py")
    done = batch("class")
    assert done.returncode == 0
    assert totals(tmp_path) == {
        "José": "3",
        "climber": "",
        "crash": "0",
        "empty": "0",
        "linker": "0",
        "photo": "",
        "right": "4",
        "torn": "",
        "zipper": "4",
    }
    notices = (tmp_path / "out/notices.txt").read_text("utf-8")
    assert all(
        each in notices
        for each in (
            "either could be the submission",
            "damaged, unsafe",
            "index.html",
            "solution.py",
        )
    )
    result = json.loads((tmp_path / "out/results/right/four.json").read_bytes())
    assert (result["student"], result["confinement"]) == ("right", "landlock+seccomp")


def test_a_canvas_zip(tmp_path, batch):
    files = {
        "first_11_900_four.py": FOUR_WRONG,
        "first_11_1002_four-1.py": FOUR_RIGHT,
        "second_LATE_12_901_four.py": "from helper import *",
        "second_LATE_12_902_helper-1.py": FOUR_WRONG,
    }
    write(tmp_path, {"submissions.zip": zipped(files)})
    batch("submissions.zip", "--assignment", "Homework 1")
    assert table(tmp_path / "out/canvas.csv") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework 1"],
        ["Points Possible", "", "", "", "", "4"],
        ["first", "11", "", "", "", "4"],
        ["second", "12", "", "", "", "3"],
    ]


@pytest.mark.parametrize(
    "worksheet",
    [
        "Identifier,Full name,Status,Grade,Maximum Grade,Changed\nParticipant 7,Zoë "
        "A,ok,,100.00,-\nParticipant 8,B,ok,,100.00,-\nParticipant 9,C,none,,100.00,-\n",
        "\ufeffAufgabe "
        "1;;;;;\r\n\r\nID;Name;Status;Bewertung;Bestwertung;Zuletzt\r\nTeilnehmer/in7;Zoë "
        "A;ok;;100,00;-\r\nTeilnehmer/in8;B;ok;;100,00;-\r\nTeilnehmer/in9;C;-;;100,00;-\r\n",
    ],
)
def test_a_moodle_download_fills_the_worksheet(tmp_path, batch, worksheet):
    files = {
        "Week 1/Zoë A_7_assignsubmission_file_/four.py": FOUR_WRONG,
        "Week 1/B_8_assignsubmission_file/four.py": FOUR_RIGHT,
    }
    write(tmp_path, {"moodle.zip": zipped(files), "sheet.csv": worksheet})
    batch("moodle.zip", "--worksheet", "sheet.csv")
    rows = table(tmp_path / "out/moodle.csv")
    assert [(row[1], row[3].replace(",", "."), row[5]) for row in rows[1:]] == [
        ("Zoë A", "75.00", "-"),
        ("B", "100.00", "-"),
        ("C", "", "-"),
    ]


def link():
    info = zipfile.ZipInfo("a/four.py")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zipped({"a/../../four.py": ""}), "leads outside"),
        (zipped({"/etc/four.py": ""}), "leads outside"),
        (zipped({link(): "../course/four.yaml"}), "is a link"),
        (b"not a zip", "not a readable zip"),
        (zipped({"four.py": ""}), "holds no submissions"),
    ],
    ids=range(5),
)
def test_bad_downloads_are_refused(tmp_path, batch, content, message):
    write(tmp_path, {"class.zip": content})
    done = batch("class.zip")
    assert (done.returncode, message in done.stderr) == (2, True)


def test_a_file_that_unpacks_too_large_goes_to_staff(tmp_path, batch):
    write(
        tmp_path, {"class.zip": zipped({"a/four.py": b" " * 51_000_000, "b/four.py": FOUR_RIGHT})}
    )
    assert "is over 50,000,000 bytes" in " ".join(batch("class.zip").stdout.split())
    assert totals(tmp_path) == {"a": "", "b": "4"}


def test_a_rerun_grades_only_what_changed(tmp_path, batch):
    write(tmp_path / "class", {f"{name}/four.py": FOUR_RIGHT for name in "abc"})
    assert [
        "3 results graded" in batch("class").stdout,
        "0 results graded" in batch("class").stdout,
    ] == [True] * 2
    write(tmp_path / "class", {"b/four.py": FOUR_WRONG})
    assert "1 results graded" in batch("class").stdout
    write(tmp_path, {"course/four.yaml": FOUR.read_text("utf-8") + "    points: 3\n"})
    assert "3 results graded" in batch("class").stdout
    assert totals(tmp_path) == {"a": "6", "b": "3", "c": "6"}


def test_a_killed_batch_resumes_to_the_same_grades(tmp_path, batch):
    slow = "import time\ntime.sleep(0.05)\n"
    write(
        tmp_path / "class",
        {f"s{n:02}/four.py": slow + (FOUR_RIGHT if n % 3 else FOUR_WRONG) for n in range(64)},
    )
    ledger = tmp_path / "out/.ledger"
    with subprocess.Popen(
        [*GRADE, "batch", "class", "--course", "course", "--out", "out"], cwd=tmp_path
    ) as process:
        while process.poll() is None and not (ledger.exists() and ledger.stat().st_size > 60_000):
            time.sleep(0.005)
        process.kill()
    assert not (tmp_path / "out/grades.csv").exists()
    assert 0 < int(batch("class").stdout.split("; ")[1].split()[0]) < 64
    assert totals(tmp_path) == {f"s{n:02}": "4" if n % 3 else "3" for n in range(64)}


def test_a_grader_failure_is_blank_and_is_tried_again(tmp_path, batch):
    exercise_file(
        tmp_path / "course",
        "title: T\nsteps: [{id: f, kind: function, prompt: P, python: 'c.py:run'}]",
    )
    write(
        tmp_path, {"course/c.py": "def run(student, check):\n    1 / 0", "class/a/e.py": "f = abs"}
    )
    for _ in range(2):
        done = batch("class", "--only", "e")
        assert (done.returncode, "1 results graded" in done.stdout, totals(tmp_path)) == (
            2,
            True,
            {"a": ""},
        )


def test_variants_the_roster_and_marks_by_hand(tmp_path, batch):
    path = exercise_file(write(tmp_path, {"course/course.yaml": "seed: term"}) / "course", WRITTEN)
    variant = variant_for(load_key(Course(path.parent), path).exercise, "u1")
    x = float(variant.values["x"].text)
    sheet = f"{variant_line(variant.code, 'u1')}\na: {3 * x}\nb: {-7 * x}\n"
    roster = "Student;Canvas\nu1;11\nu2;12\nu3;13\n"
    write(
        tmp_path,
        {
            "class/one_11_1_e.txt": sheet + "why: =cmd()",
            "class/two_12_2_e.txt": sheet,
            "roster.csv": roster,
        },
    )
    options = ("class", "--only", "e", "--roster", "roster.csv", "--html")
    batch(*options)
    assert totals(tmp_path) == {"u1": "", "u2": "", "u3": "0"}
    header, essay, *rest = table(tmp_path / "out/marks.csv")
    assert (essay[:3], essay[6], len(rest)) == (["u1", "e", "why"], "'=cmd()", 2)
    essay[3], essay[5] = "1,5", "Well argued."
    write(tmp_path, {"out/marks.csv": "\r\n".join(";".join(row) for row in (header, essay))})
    batch(*options)
    assert totals(tmp_path)["u1"] == "2.5"
    assert table(tmp_path / "out/marks.csv")[1][3] == "1,5"
    for shown in ("results/u1/e.json", "results/u1/feedback.html", "junit.xml"):
        assert "the sign is not" not in (tmp_path / "out" / shown).read_text("utf-8")
    assert "the sign is not" in (tmp_path / "out/report.html").read_text("utf-8")


def test_students_text_stays_text_and_equal_mistakes_are_grouped(tmp_path, batch):
    hostile = "def sigmoid(z):\n    raise ValueError('<script>]]>\\x00\\x1b')"
    odd = "def sigmoid(z):\n    return z * %s"
    files = {
        "=cmd<i>/four.py": hostile,
        "a/four.py": odd % "3",
        "b/four.py": odd % "1.5 * 2",
        "c/four.py": FOUR_WRONG,
    }
    write(tmp_path / "class", files)
    batch("class", "--html")
    assert "'=cmd<i>" in totals(tmp_path)
    pages = [path.read_text("utf-8") for path in (tmp_path / "out").rglob("*.html")]
    assert len(pages) == 5
    assert not any("<script" in page or "cmd<i>" in page for page in pages)
    assert "2 students</b> with equal values" in (tmp_path / "out/report.html").read_text("utf-8")
    tests = ElementTree.parse(tmp_path / "out/junit.xml").findall("*/testcase")
    assert len({each.get("name") for each in tests}) == 16
    assert "<script>" in tests[0].findtext("failure")


def test_a_mark_by_hand_lapses_when_the_work_or_the_points_change(tmp_path, batch):
    def mark_all():
        header, *rows = table(tmp_path / "out/marks.csv")
        lines = [header, *([*row[:3], "1", row[4], "", "", row[7]] for row in rows)]
        write(tmp_path, {"out/marks.csv": "\n".join(map(",".join, lines))})
        batch("class")
        return totals(tmp_path)["a"]

    write(tmp_path, {"class/a/four.py": FOUR_RIGHT, "class/a/four-2.py": FOUR_WRONG})
    for change in (
        {},
        {"class/a/four.py": "sigmoid = abs"},
        {"course/four.yaml": FOUR.read_text("utf-8") + "    points: 3\n"},
    ):
        write(tmp_path, change)
        batch("class")
        assert (totals(tmp_path)["a"], mark_all()) == ("", "4")


def test_the_course_may_not_be_among_the_submissions(tmp_path, batch):
    assert "not trusted" in batch(".").stderr


def test_it_refuses_to_run_when_the_self_test_finds_a_breach():
    readable = [Path(csv.__file__)]
    with launcher() as started:
        with pytest.raises(GraderError, match="could read"):
            selftest.confinement_level(started, readable, unconfined=False)
        assert selftest.confinement_level(started, readable, unconfined=True).startswith(
            "unconfined"
        )


def test_an_ambiguous_roster_is_refused(tmp_path):
    roster = Roster(write(tmp_path, {"r.csv": "student,id,canvas\n5,6,7\n6,5,8\n"}) / "r.csv")
    assert (roster.find("canvas", "7"), roster.find("gradescope", "7")) == ("5", None)
    with pytest.raises(GraderError, match="could be 5 or 6"):
        roster.find("moodle", "5")
