import numpy as np


def gradients(w, u, h0, x, y):
    states = [h0]
    for value in x:
        states.append(np.tanh(w * states[-1] + u * value))

    dw = du = 0.0
    dh = states[-1] - y
    for t in reversed(range(len(x))):
        dz = dh * (1 - states[t + 1] ** 2)
        dw += dz * states[t]
        du += dz * x[t]
        dh = dz * w
    return dw, du
