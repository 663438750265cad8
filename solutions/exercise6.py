import numpy as np


def encode(labels, C):
    return np.eye(C)[labels]


def cross_entropy(P, Y):
    return -(Y * np.log(P)).sum(axis=1).mean()
