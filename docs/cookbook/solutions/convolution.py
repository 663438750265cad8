import numpy as np


def conv_backward(x, kernel, dout):
    return np.convolve(dout, kernel, "full"), np.correlate(x, dout, "valid")
