import numpy as np


def he_weights(fan_in, fan_out):
    return np.random.normal(0, np.sqrt(2 / fan_in), (fan_in, fan_out))
