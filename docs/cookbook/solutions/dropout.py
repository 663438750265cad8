import numpy as np


def dropout(x, p):
    return x * (np.random.random(x.shape) >= p) / (1 - p)
