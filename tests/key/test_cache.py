import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import grader.key.build
import grader.key.cache
from support import NEURON, exercise_file, key_of, mark, run, write

TEXT = "title: T\nsteps: [{id: a, kind: number, prompt: P, answer: '%s'}]"


@pytest.fixture
def builds(tmp_path, monkeypatch):
    monkeypatch.setenv("STEPGRADE_CACHE", str(tmp_path / "cache"))
    made, build = [], grader.key.build.build_key
    monkeypatch.setattr(grader.key.build, "build_key", lambda *args: made.append(1) or build(*args))
    return made


def test_it_is_used_until_the_exercise_or_the_course_changes(tmp_path, builds):
    path = exercise_file(tmp_path, TEXT % "1.234")
    assert [mark(path, "a: 1.23")["a"].status for _ in range(2)] == ["correct"] * 2
    assert len(builds) == 1
    write(tmp_path, {"course.yaml": "defaults: {figures: 4}"})
    assert mark(path, "a: 1.23")["a"].status == "wrong"
    exercise_file(tmp_path, TEXT % "1.230")
    assert mark(path, "a: 1.23")["a"].status == "correct"


def test_a_new_version_builds_again(tmp_path, builds, monkeypatch):
    path = exercise_file(tmp_path, TEXT % 1)
    key_of(path)
    monkeypatch.setattr(grader.key.cache, "grader_fingerprint", lambda: "next")
    key_of(path)
    assert len(builds) == 2


@pytest.mark.parametrize(
    "damage",
    [lambda data: data.replace(b"1234", b"4321"), lambda data: data[:50], lambda data: b""],
)
def test_a_damaged_entry_is_never_believed(tmp_path, builds, damage):
    path = exercise_file(tmp_path, TEXT % 1234)
    key_of(path)
    (entry,) = (tmp_path / "cache").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert mark(path, "a: 1234")["a"].status == "correct"
    assert len(builds) == 2


def test_it_works_without_a_cache(tmp_path, builds):
    write(tmp_path, {"cache": "a file is in the way"})
    assert mark(exercise_file(tmp_path, TEXT % 5), "a: 5")["a"].status == "correct"


def test_runs_at_once_agree(tmp_path, builds):
    write(tmp_path, {"neuron.txt": "loss: 0.798\ngradient: (p-y)x", "neuron.py": ""})
    with ThreadPoolExecutor(4) as pool:
        outputs = set(pool.map(lambda _: run(NEURON, "--dir", tmp_path, "--json").stdout, range(6)))
    assert [json.loads(each)["score"] for each in outputs] == [2]
