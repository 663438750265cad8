"""Examples in the docs run. In a transcript, ... stands for any text."""

import re
import shlex
import subprocess
import sys

import numpy as np
import pytest

from grader.maths.operations import OPERATIONS
from grader.maths.reading import equalities, readings
from grader.maths.scanner import FUNCTIONS
from support import GRADE, ROOT, exercise_file, key_of, write
from trees import array_model

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LANGUAGE = (ROOT / "docs/language.md").read_text("utf-8")
PROGRAMS = {"grade": GRADE, "pytest": [sys.executable, "-m", "pytest"]}


def blocks(page):
    return re.findall(
        r"^```(\w+) ?(.*?)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def execute(command, folder):
    command = [sys.executable, "-X", "utf8", *command[1:]]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)


def replay(transcript, folder):
    for typed, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", transcript, re.MULTILINE):
        program, *words = [
            word.replace("$BUNDLED", str(ROOT / "exercises")) for word in shlex.split(typed)
        ]
        if words[:1] == ["batch"] and sys.platform != "linux":
            words.append("--unconfined")
        done = execute([*PROGRAMS[program], *words], folder)
        pattern = ".*".join(map(re.escape, " ".join(shown.split()).split("...")))
        assert re.fullmatch(
            pattern.replace(r"\ .*\ ", ".*").replace(r".*\ ", ".*"),
            " ".join(done.stdout.replace("\\", "/").split()),
        ), done


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if any(kind == "console" or extra for kind, extra, _ in blocks(page))],
    ids=lambda page: page.name,
)
def test_examples(page, tmp_path):
    for kind, extra, text in blocks(page):
        path = extra.partition("=")[2].strip('"')
        if extra.startswith("title="):
            write(tmp_path, {path: text})
        elif extra.startswith("from="):
            assert text in (page.parent / path).read_text("utf-8")
        elif extra == "run":
            assert execute([sys.executable, "-c", text], tmp_path).stderr == ""
        elif kind == "console":
            replay(text, tmp_path)
    if page.name == "authors.md":
        assert execute([*GRADE, "verify"], tmp_path).returncode == 0


def test_the_fragments_in_the_authors_guide_load(tmp_path):
    variants, plots = (
        text
        for kind, extra, text in blocks(ROOT / "docs/authors.md")
        if (kind, extra) == ("yaml", "")
    )
    rest = "title: T\nsteps: [{id: a, kind: number, prompt: P, answer: '1'}]\n"
    swept, lists = "z x1 x2".split(), "epoch train_loss valid_loss".split()
    declared = "".join(
        [
            *(f"  {each}: {{range: [-3, 3]}}\n" for each in swept),
            *(f"  {each}: {{value: [1, 2]}}\n" for each in lists),
        ]
    )
    assert key_of(exercise_file(tmp_path, rest + variants)).exercise.varies
    assert (
        len(key_of(exercise_file(tmp_path, f"{rest}variables:\n{declared}{plots}")).exercise.plots)
        == 3
    )


@pytest.mark.parametrize(
    ("typed", "same"), re.findall(r"^\| `(.+)` \| `(.+)` \|$", LANGUAGE, re.MULTILINE)
)
def test_ways_to_write_a_formula(typed, same):
    model = array_model()
    one, other = (
        model.probed(readings(equalities(text)[0], model)[0].tree) for text in (typed, same)
    )
    assert np.shape(one) == np.shape(other)
    assert np.allclose(one, other, rtol=1e-12)


def test_the_functions_listed_exist():
    table = LANGUAGE.split("## Functions")[1].split("\n\n")[1]
    listed = {word for span in re.findall(r"`([a-z][\w ]+)`", table) for word in span.split()}
    assert len(listed) > len(OPERATIONS) / 2
    assert listed <= FUNCTIONS.keys()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [each.lower().replace(" ", "-") for each in headings]
