import numpy as np


def with_ones(matrix):
    return np.hstack([np.ones((len(matrix), 1)), matrix])


def forward(images, W1, W2):
    Z1 = with_ones(images) @ W1
    Z2 = with_ones(1 / (1 + np.exp(-Z1))) @ W2
    exponentials = np.exp(Z2 - Z2.max(axis=1, keepdims=True))
    return exponentials / exponentials.sum(axis=1, keepdims=True)
