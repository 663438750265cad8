def relu_backward(x, dout):
    return dout * (x > 0)
