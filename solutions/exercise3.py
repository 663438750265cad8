import numpy as np


def softmax(z):
    exponentials = np.exp(z - np.max(z))
    return exponentials / exponentials.sum()


def softmax_jacobian(z):
    p = softmax(z)
    return np.diag(p) - np.outer(p, p)
