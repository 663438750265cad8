import numpy as np


def error_rate(p, y, threshold):
    predicted = p >= threshold
    return np.mean(predicted != y)
