import numpy as np


def score_gradient(Z, Y):
    exponentials = np.exp(Z - Z.max(axis=1, keepdims=True))
    Y_hat = exponentials / exponentials.sum(axis=1, keepdims=True)
    return (Y_hat - Y) / len(Z)
