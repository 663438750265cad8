def update(w, v, g, lr, beta):
    v *= beta
    v += g
    w -= lr * v
