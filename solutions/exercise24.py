import numpy as np


def convolve(X, K, stride, padding):
    padded = np.pad(X, padding)
    k = len(K)
    rows, columns = ((n - k) // stride + 1 for n in padded.shape)
    Y = np.zeros((rows, columns))
    for i in range(rows):
        for j in range(columns):
            top, left = i * stride, j * stride
            Y[i, j] = np.sum(padded[top : top + k, left : left + k] * K)
    return Y
