import numpy as np


def fires(X, w, theta):
    return (X @ w >= theta).astype(int)


def xor_network():
    return np.ones((2, 2)), [1, 2], [1, -1], 1
