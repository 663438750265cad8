import numpy as np


def forward(x, W):
    out = np.tanh(x @ W)
    return out, (x, W, out)


def backward(dout, cache):
    x, W, out = cache
    dz = dout * (1 - out**2)
    return dz @ W.T, x.T @ dz
