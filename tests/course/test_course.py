import pytest

from grader.authoring.verify import Verification
from grader.exercise.course import Course
from support import ROOT, shared_launcher

COURSE = Course(ROOT / "exercises")


@pytest.mark.parametrize("path", COURSE.in_order(), ids=lambda path: path.stem)
def test_it_is_verified_solved_and_taught(path):
    found = Verification(COURSE, path, ROOT / "solutions", shared_launcher())
    assert (found.problems, found.notices) == ([], [])
    assert [
        step.id for step in found.key.exercise.steps if not (step.hints and step.explanation)
    ] == []
