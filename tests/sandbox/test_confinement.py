"""Each act is tried on files and a loopback listener that the test sets up itself."""

import os
import socket
import struct

import pytest
import sympy

from grader.sandbox.launch import Spawner
from support import ROOT, exercise_file, linux_only, mark, write

pytestmark = linux_only
TEXT = """
    title: T
    packages: [%s]
    variables: {x: {range: [1, 2]}}
    steps: [{id: f, kind: function, prompt: P, arguments: [x], answer: x}]
"""


def attempt(folder, act, packages="", using=None):
    code = f"import os, socket, sys\ndef f(x):\n    {act}\n    return x\n"
    return mark(exercise_file(folder, TEXT % packages), code=code, using=using)["f"]


@pytest.mark.parametrize("using", [None, Spawner()], ids=["forked", "spawned"])
@pytest.mark.parametrize(
    "act",
    [
        "open({key!r})",
        "open({bundled!r})",
        "open({library!r})",
        "os.listdir({cache!r})",
        "os.listdir({home!r})",
        "open('/proc/{pid}/environ')",
        "open({other!r}, 'a')",
        "open({other!r} + '2', 'w')",
        "os.open({other!r}, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate({other!r}, 0)",
        "os.chmod({other!r}, 0o777)",
        "os.remove({other!r})",
        "os.symlink({other!r}, 'link')",
        "socket.create_connection({listener!r})",
        "os.fork() or os._exit(0)",
        "os.execv(sys.executable, ['python', '-V'])",
        "os.kill({pid}, 0)",
        "import fcntl; fcntl.fcntl(0, fcntl.F_SETOWN, {pid})",
        "import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
    ],
)
def test_forbidden_acts_fail(tmp_path, act, using):
    other = write(tmp_path, {"other.py": "kept"}) / "other.py"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        places = {
            "key": tmp_path / "e.yaml",
            "bundled": ROOT / "exercises/exercise1.yaml",
            "library": sympy.__file__,
            "cache": os.environ["STEPGRADE_CACHE"],
            "home": tmp_path,
            "other": other,
        }
        filled = act.format(
            **{k: str(v) for k, v in places.items()},
            pid=os.getpid(),
            listener=listener.getsockname(),
        )
        step = attempt(tmp_path, filled, using=using)
    assert step.status == "error"
    assert "PermissionError" in step.feedback
    assert other.read_text() == "kept"


@pytest.mark.parametrize("module", ["grader", "grader.key.cache", "sympy", "autograd", "mpmath"])
def test_the_grader_and_differentiation_libraries_cannot_be_imported(tmp_path, module):
    assert "not available" in attempt(tmp_path, f"import {module}").feedback
    assert attempt(tmp_path, f"sys.meta_path.pop(0); import {module}").status == "error"


@pytest.mark.parametrize(
    "act",
    [
        "open('note', 'w').write('a'); assert open('note').read() == 'a'; os.remove('note')",
        "import tempfile; tempfile.NamedTemporaryFile().close()",
        "import statistics, decimal, fractions, random, json, csv, zlib, hashlib, dataclasses",
        "import numpy as np; np.linalg.svd(np.random.default_rng().random((60, 60))); "
        "np.fft.fft([1, 2]); np.polynomial",
        "import threading; t = threading.Thread(target=print); t.start(); t.join()",
    ],
)
def test_honest_work_runs(tmp_path, act):
    step = attempt(tmp_path, act)
    assert (step.status, step.feedback) == ("correct", "")


def test_an_allowed_package_and_what_it_needs_can_be_imported(tmp_path):
    assert attempt(tmp_path, "import jinja2, markupsafe", "jinja2").status == "correct"
    assert attempt(tmp_path, "import jinja2").status == "error"


def test_one_submission_finds_nothing_of_the_last(tmp_path):
    assert attempt(tmp_path, "open('left', 'w').close()").status == "correct"
    assert attempt(tmp_path, "assert not os.listdir()").status == "correct"


def outcome(code, architecture, number, *arguments):
    """What the kernel would make of a filter, so that each architecture's is tried here."""
    data = struct.pack("<iIQ6Q", number, architecture, 0, *arguments, *[0] * (6 - len(arguments)))
    program, at, value = list(struct.iter_unpack("HBBI", code)), 0, 0
    while True:
        op, yes, no, k = program[at]
        if op == 0x06:
            return k == 0x7FFF0000
        if op == 0x20:
            (value,) = struct.unpack_from("<I", data, k)
        elif op == 0x54:
            value &= k
        holds = {0x15: value == k, 0x25: value > k, 0x45: value & k}.get(op)
        at += 1 + (0 if holds is None else yes if holds else no)


@pytest.mark.parametrize(
    ("machine", "architecture", "calls"),
    [
        (
            "x86_64",
            0xC000003E,
            {"read": 0, "openat": 257, "clone": 56, "socket": 41, "execve": 59, "kill": 62},
        ),
        (
            "aarch64",
            0xC00000B7,
            {"read": 63, "openat": 56, "clone": 220, "socket": 198, "execve": 221, "kill": 129},
        ),
    ],
)
def test_the_filter_for_each_architecture(machine, architecture, calls):
    from grader.sandbox.seccomp import program

    code = program(machine, may_write=False)
    allowed = {call for call, number in calls.items() if outcome(code, architecture, number)}
    assert allowed == {"read", "openat"}
    assert outcome(code, architecture, calls["clone"], 0x10000)
    assert not outcome(code, architecture, calls["openat"], 0, 0, os.O_WRONLY)
    assert not outcome(code, 0x40000003, calls["read"])
