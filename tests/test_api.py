import subprocess
import sys

import numpy as np
import pytest

import grader
from grader.errors import GraderError
from support import FOUR, FOUR_WRONG, JACOBIAN, NEURON, write


def test_answers_are_remembered_and_carried(tmp_path):
    exercise = grader.Exercise(NEURON, folder=tmp_path)
    assert not exercise.check(p=0.55)
    feedback = exercise.check(loss="0.598", teaches=["b"])
    assert feedback
    assert feedback["loss"].status == "followed"
    assert exercise.check().result.score == 2
    with pytest.raises(GraderError, match="Did you mean loss"):
        exercise.check(los=1)


def test_arrays_and_live_functions(tmp_path):
    p = np.exp([1, 2, 3]) / np.exp([1, 2, 3]).sum()
    assert grader.Exercise(JACOBIAN, folder=tmp_path).check(at_point=np.diag(p) - np.outer(p, p))

    def sigmoid(z):
        return 1 / (1 + np.exp(z))

    feedback = grader.Exercise(FOUR, folder=tmp_path).check(sigmoid)
    assert feedback["sigmoid"].diagnosis == "sign"
    assert "wrong sign" in repr(feedback)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.filterwarnings("ignore")
def test_in_a_real_kernel(tmp_path):
    from jupyter_client.manager import start_new_kernel

    write(tmp_path, {"four.py": FOUR_WRONG})
    manager, client = start_new_kernel(cwd=str(tmp_path))
    shown = []
    cells = [
        "import grader\ngrader.Exercise('exercise2').show()",
        f"import numpy as np\nfour = grader.Exercise({str(FOUR)!r})\ndef softmax(z):\n    "
        "return np.exp(z) / np.exp(z).sum()\nfour.check(softmax)",
        "four.check_files()",
    ]
    try:
        for cell in cells:
            client.execute_interactive(
                cell, timeout=120, output_hook=lambda message: shown.append(message["content"])
            )
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    problem, live, saved = (each["data"] for each in shown if "data" in each)
    assert "<math" in problem["text/html"]
    assert "✓ softmax" in live["text/plain"]
    assert "3 / 4" in saved["text/html"]


def run_pytest(folder, *arguments):
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "-q", *map(str, arguments)]
    return subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", check=False
    ).stdout


def test_the_pytest_plugin_has_an_item_for_each_step(tmp_path):
    output = run_pytest(
        write(tmp_path, {"four.py": FOUR_WRONG}), "-p", "grader.pytest_plugin", f"--grade={FOUR}"
    )
    assert "1 failed, 3 passed" in output
    assert "four::softmax_jacobian" in output
    assert "One term has the wrong sign" in output


def test_other_projects_never_load_it(tmp_path):
    write(
        tmp_path,
        {"test_own.py": "import sys\ndef test_it():\n    assert 'grader' not in sys.modules"},
    )
    assert "1 passed" in run_pytest(tmp_path)
