"""The main job, from a built wheel and from a git URL, outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import venv

import pytest

from support import ROOT


def call(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


@pytest.mark.installs
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_main_job(tmp_path, source):
    copy, scripts = tmp_path / "copy", tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    for folder in ("grader", "exercises"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, copy)
    if source == "git":
        for words in (
            "init",
            "add .",
            "-c user.name=test -c user.email=test@example.org commit -m test",
        ):
            call("git", *words.split(), cwd=copy)
        target = f"git+{copy.as_uri()}"
    else:
        call(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, copy)
        (target,) = tmp_path.glob("*.whl")
    venv.create(tmp_path / "env", with_pip=True)
    call(scripts / "python", "-m", "pip", "install", "--no-compile", target)
    work = tmp_path / "work"
    work.mkdir()
    assert (
        subprocess.run(
            [scripts / "grade", "exercise3"], cwd=work, capture_output=True, check=False
        ).returncode
        == 1
    )
    assert sorted(path.name for path in work.iterdir()) == ["exercise3.py", "exercise3.txt"]
    for name in ("exercise1", "exercise2", "exercise3"):
        result = json.loads(
            call(scripts / "grade", name, "--dir", ROOT / "solutions", "--json", cwd=work)
        )
        assert result["score"] == result["max_score"] > 0
    call(scripts / "grade", "new", "mine", cwd=work)
    call(scripts / "grade", "export", "html", "--course", "exercises", cwd=work)
    assert not list((tmp_path / "env").rglob("solutions"))
