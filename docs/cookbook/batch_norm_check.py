import numpy as np


def check_centre(student, check):
    # The second layer shows any state that leaks from the first.
    for width, rate in [(3, 0.1), (3, 0.25), (1, 0.9)]:
        layer, running = student.Centre(width, rate), np.zeros(width)
        check.that(hasattr(layer, "forward"), "Centre must be a class with a forward method.")
        for call, training in enumerate([True, True, False, True, False], start=1):
            x = check.rng.normal(2, 1, (5, width))
            mean = x.mean(axis=0) if training else running
            running = running + rate * (mean - running)
            expected = x - mean
            label = f"call {call} (training={training})"
            check.close(layer.forward(x, training), expected, f"The output of {label}")
            check.close(layer.running_mean, running, f"running_mean after {label}")
