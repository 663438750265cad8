import numpy as np


class Centre:
    def __init__(self, width, rate):
        self.rate = rate
        self.running_mean = np.zeros(width)

    def forward(self, x, training):
        if not training:
            return x - self.running_mean
        mean = x.mean(axis=0)
        self.running_mean += self.rate * (mean - self.running_mean)
        return x - mean
