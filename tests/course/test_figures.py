"""The figures that the course teaches, each computed apart from the grader."""

import numpy as np
import pytest

from support import reference_of

FIGURES = {
    ("exercise1", "z"): -0.2,
    ("exercise1", "p"): 0.4501660027,
    ("exercise1", "loss"): 0.7981388694,
    ("exercise1", "gradient"): -1.0996679946,
    ("exercise1", "new_w"): 0.5099667995,
    ("exercise1", "after"): [0.5049832347, 0.6832300488],
    ("exercise1", "on_time"): [0.5981388694, 0.7031636477],
    ("exercise1", "at_zero"): [-1, 0.2689414214, 1.3132616875],
    ("exercise1", "zero_update"): [0, -0.7310585786, 0.4],
    ("exercise2", "forward"): [0.6899744811, 0.3711006659],
    ("exercise2", "slopes"): [-0.9300765566, -0.3100255189],
    ("exercise4", "precision"): 7 / 10,
    ("exercise4", "recall"): 7 / 8,
    ("exercise4", "one_row"): 0.5753641449,
    ("exercise4", "new_precision"): 6 / 10,
    ("exercise4", "threshold"): [7, 5 / 7],
    ("exercise5", "known"): 3,
    ("exercise5", "overlap"): 0.96,
    ("exercise5", "best_epoch"): 6,
    ("exercise5", "stop_epoch"): 9,
    ("exercise6", "losses"): [0.3566749439, 1.3862943611, 0.2231435513],
    ("exercise6", "mean_loss"): 0.6553709521,
    ("exercise6", "two_predictions"): [0.6931471806, 0.6931471806],
    ("exercise7", "gradient"): [0.6896720861, -0.7462838184, 0.0566117322],
    ("exercise7", "two_outputs"): 0.7685247835,
    ("exercise8", "shapes"): [[100, 2], [100, 3], [100, 2]],
    ("exercise8", "parameters"): 16,
    ("exercise8", "Z1"): [
        [-0.42392, 1.12803],
        [-0.11433, 0.32380],
        [1.25645, 0.87617],
        [0.02983, 0.91020],
    ],
    ("exercise8", "loss"): 0.692572309,
    ("exercise9", "dW2"): [
        [-0.0018346304, 0.0018346304],
        [0.0513063738, -0.0513063738],
        [0.0091576819, -0.0091576819],
    ],
    ("exercise9", "dW1"): [
        [0.0001025208, -0.0000091084],
        [0.0911865523, -0.0232452963],
        [-0.0792254080, 0.0246379686],
        [0.0360133555, -0.0049091220],
        [0.0784671027, -0.0202303289],
    ],
    ("exercise10", "loss_after"): 0.691059432,
    ("exercise10", "longer_step"): 0.691785931,
    ("exercise10", "too_long"): 0.692576665,
    ("exercise10", "without_mean"): 0.693021098,
    ("exercise10", "estimate"): 0.090661155,
    ("exercise15", "slopes"): [0.25, 0.1049935854, 0.0066480567],
}

X = np.array(
    [
        [1, 252, 4, 155, 175],
        [1, 175, 10, 186, 200],
        [1, 82, 131, 230, 100],
        [1, 115, 138, 80, 88],
    ]
)
Y = np.array([[1, 0], [1, 0], [0, 1], [0, 1]])
W1 = np.array(
    [
        [-0.00469, 0.00797],
        [-0.00256, 0.00889],
        [0.00146, 0.00322],
        [0.00816, 0.00258],
        [-0.00597, -0.00876],
    ]
)
W2 = np.array([[-0.00588, -0.00232], [-0.00647, 0.00540], [0.00374, -0.00005]])


def figure(name, step_id):
    return np.asarray(reference_of(name, step_id), dtype=float)


def stairs_loss_after(rate):
    first = W1 - rate * figure("exercise9", "dW1")
    second = W2 - rate * figure("exercise9", "dW2")
    scores = second[0] + 1 / (1 + np.exp(-X @ first)) @ second[1:]
    return np.mean(np.log(np.exp(scores).sum(axis=1)) - (Y * scores).sum(axis=1))


@pytest.mark.parametrize(("name", "step_id"), FIGURES)
def test_figure(name, step_id):
    expected = np.array(FIGURES[name, step_id], dtype=float)
    assert figure(name, step_id) == pytest.approx(expected, abs=1e-9)


def test_the_softmax_jacobian():
    p = np.exp([1, 2, 0.5]) / np.exp([1, 2, 0.5]).sum()
    assert figure("exercise3", "probabilities") == pytest.approx(p, abs=1e-9)
    assert figure("exercise3", "numbers") == pytest.approx(np.diag(p) - np.outer(p, p), abs=1e-9)


def test_the_backward_pass_starts_from_the_forward_pass():
    errors = figure("exercise8", "P") - Y
    assert figure("exercise9", "G2") == pytest.approx(errors / 4, abs=1e-9)


def test_one_step_lowers_the_stairs_loss():
    assert stairs_loss_after(0) == pytest.approx(0.692572309, abs=1e-9)
    assert stairs_loss_after(0.1) == pytest.approx(0.691059432, abs=1e-9)


def test_the_stairs_loss_falls_at_a_rate_of_two_tenths_and_rises_at_three():
    assert stairs_loss_after(0.2) < stairs_loss_after(0) < stairs_loss_after(0.3)


def test_leaving_out_the_mean_raises_the_stairs_loss():
    assert stairs_loss_after(4 * 0.1) == pytest.approx(0.693021, abs=5e-7)
