import numpy as np
import pytest

from grader.packing import unpack
from support import DATA, FOUR, exercise_file, key_of


def points(path, step):
    return unpack(key_of(path).cases[step].points)


def test_every_case_is_in_the_domain_and_of_the_promised_type(tmp_path):
    path = exercise_file(
        tmp_path,
        """
        title: T
        sizes: {N: [1, 6], C: [2, 5]}
        variables:
          x: {shape: [N], range: [-0.5, 40], distinct: true}
          b: {range: [-2, 2]}
          k: {shape: [N], range: [0, C - 1], integer: true}
          Y: {shape: [N, C], one_hot: true}
        steps:
          - {id: f, kind: function, prompt: P, arguments: [x, b, k, Y], answer: sum(x + b + k), when: N != C}
        """,
    )
    for each in points(path, "f"):
        assert each["N"] != each["C"]
        assert type(each["b"]) is float
        assert (each["x"].dtype, each["k"].dtype.kind) == (float, "i")
        assert len(set(each["x"])) == each["N"]
        assert -0.5 <= each["x"].min() <= each["x"].max() <= 40
        assert 0 <= each["k"].min() <= each["k"].max() < each["C"]
        assert each["Y"].sum(axis=1).tolist() == [1] * each["N"]


def test_cases_cover_what_exposes_mistakes():
    cases = points(DATA / "exercises/layers.yaml", "bce_gradient")
    sizes = {(each["N"], each["D"]) for each in cases}
    assert {(1, 1), (8, 5), (3, 3)} <= sizes
    assert any(n > d > 1 for n, d in sizes) and any(d > n > 1 for n, d in sizes)
    assert {each["y"].dtype.kind for each in cases} == {"i", "f"}
    assert {-2, 0, 2} <= {each["b"] for each in cases}


@pytest.mark.parametrize("step", ["sigmoid", "bce", "softmax", "softmax_jacobian"])
def test_there_are_at_least_twenty(step):
    assert len(points(FOUR, step)) >= 20


def test_the_private_seed_draws_only_hidden_cases(tmp_path):
    text = """
        title: T
        variables: {x: {range: [0, 9]}}
        steps:
          - {id: shown, kind: function, prompt: P, arguments: [x], answer: x}
          - {id: secret, kind: function, prompt: P, arguments: [x], answer: x, hidden: true}
    """
    paths = [exercise_file(tmp_path / seed, text) for seed in "ab"]
    for path in paths:
        path.with_name("course.yaml").write_text(f"private_seed: {path.parent.name}")
    assert np.array_equal(*(points(path, "shown") for path in paths))
    assert not np.array_equal(*(points(path, "secret") for path in paths))
