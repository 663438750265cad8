import numpy as np


def chain_slope(weights, outputs):
    return np.prod(weights * outputs * (1 - outputs))
