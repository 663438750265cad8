import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
import yaml

from support import FOUR, FOUR_WRONG, NEURON, linux_only, run, write

pytestmark = linux_only
HIDDEN = """  - {id: unseen, kind: number, prompt: P, answer: 98765 x, hidden: true}\n"""
WORK = {"four.py": FOUR_WRONG, "neuron.txt": "p: 0.550\nloss: 0.598\ngradient: p\nunseen: -197530"}
EXPECTED = {"four: softmax": 1, "four: softmax_jacobian": 0, "neuron: p": 0, "neuron: loss": 1}


@pytest.fixture
def root(tmp_path):
    course = {
        "four.yaml": FOUR.read_bytes(),
        "neuron.yaml": NEURON.read_text("utf-8") + HIDDEN,
        "course.yaml": "private_seed: hush-hush",
    }
    write(tmp_path / "course", course)
    write(tmp_path / "submission", WORK)
    return tmp_path


def has(scores):
    return scores.items() >= EXPECTED.items()


@pytest.fixture
def gradescope(root):
    """The platform's layout, after its own setup.sh, on Python 3.10 if STEPGRADE_PYTHON names one."""
    run("export", "gradescope", "--course", "course", cwd=root)
    with zipfile.ZipFile(root / "autograder.zip") as archive:
        archive.extractall(root / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
    (root / "bin").mkdir()
    (root / "bin/python3").symlink_to(
        os.environ.get("STEPGRADE_PYTHON") or os.path.realpath(sys.executable)
    )
    env = os.environ | {"AUTOGRADER": str(root), "PATH": f"{root / 'bin'}:{os.environ['PATH']}"}
    subprocess.run(["bash", root / "source/setup.sh"], env=env, check=True, capture_output=True)
    shutil.copy(root / "source/run_autograder", root)
    write(
        root,
        {"submission_metadata.json": json.dumps({"users": [{"id": 1, "email": "s1@example.org"}]})},
    )
    subprocess.run(["bash", "run_autograder"], cwd=root, env=env, check=True, capture_output=True)
    return (root / "results/results.json").read_text("utf-8")


@pytest.mark.installs
def test_gradescope_the_batch_pytest_and_the_single_check_agree(root, gradescope):
    tests = json.loads(gradescope)["tests"]
    scores = {each["name"]: each["score"] for each in tests}
    assert has(scores)
    assert (tests[-1]["visibility"], "sign" in tests[-1]["output"]) == ("after_published", False)
    assert "hush" not in gradescope
    write(root / "class/s1", WORK)
    run("batch", "class", "--course", "course", "--out", "out", cwd=root)
    for name in ("four", "neuron"):
        single = run(name, "--course", "course", "--dir", "class/s1", "--json", cwd=root).stdout
        for result in (single, (root / f"out/results/s1/{name}.json").read_bytes()):
            assert {
                f"{name}: {s['id']}": s["score"] for s in json.loads(result)["steps"]
            }.items() <= scores.items()
    command = (
        "-m pytest -q -rp -p grader.pytest_plugin --grade all --grade-course ../course".split()
    )
    output = subprocess.run(
        [sys.executable, *command],
        cwd=root / "submission",
        capture_output=True,
        text=True,
        check=False,
    ).stdout
    passed = {
        line.split()[1].removeprefix("../").replace("::", ": ")
        for line in output.splitlines()
        if line.startswith("PASSED")
    }
    assert passed == {name for name, score in scores.items() if score}


def test_prairielearn(root):
    run("export", "prairielearn", "--course", "course", "--out", "tests", cwd=root)
    (root / "submission").rename(root / "student")
    path = f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}"  # noqa: PTH120
    subprocess.run(
        [root / "tests/run.sh"], env=os.environ | {"PATH": path}, check=True, capture_output=True
    )
    results = json.loads((root / "results/results.json").read_bytes())
    assert has({each["name"]: each["points"] for each in results["tests"]})
    assert results["score"] == pytest.approx(4 / 18)


@pytest.fixture
def published(root):
    run("export", "github", "--course", "course", "--repository", "org/grader", cwd=root)
    return root / "github"


def test_github_holds_no_secret_and_its_workflow_command_runs(root, published):
    assert not any(
        word in path.read_bytes()
        for path in published.rglob("*")
        if path.is_file()
        for word in (b"98765", b"hush")
    )
    write(
        root / "submission",
        {
            "four.py": "def bce(p, y):\n    print('```\\n::error::forged')\n    raise ValueError('50%\\n::x')"
        },
    )
    last = yaml.safe_load((published / "grade.yml").read_bytes())["jobs"]["grade"]["steps"][-1]
    done = run(
        *last["run"].split()[3:],
        cwd=published,
        env={"GITHUB_STEP_SUMMARY": str(root / "summary.md")},
    )
    lines = done.stdout.splitlines()
    commands = lines[lines.index(f"::{lines[0].removeprefix('::stop-commands::')}::") + 1 :]
    assert done.returncode == 1
    assert commands[0].startswith("::error file=four.py,line=1,title=bce::ValueError: 50%25%0A::x")
    assert not any("::error::forged" in line[:20] for line in commands)
    assert (root / "summary.md").read_text("utf-8").splitlines()[2] == "``````text"


@pytest.mark.installs
def test_classroom50(root, published):
    given = {
        "CLASSROOM": "c",
        "ASSIGNMENT": "a",
        "OWNER": "s1",
        "SUBMISSION_TAG": "submit/1",
        "COMMIT_URL": "u",
        "RELEASE_URL": "r",
    }
    subprocess.run(
        [sys.executable, published / "autograder.py"],
        cwd=root / "submission",
        env=os.environ | given,
        check=True,
        capture_output=True,
    )
    result = json.loads((root / "submission/result.json").read_bytes())
    assert has({each["test-name"]: each["score"] / 100 for each in result["tests"]})
    assert (result["score"], result["max-score"], result["owner"]) == (400, 1700, "s1")
