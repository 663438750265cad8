def check_layer(student, check):
    # All the forward passes come first, so a cache kept in a global is overwritten.
    passes = []
    for point in check.points("dx", "dW"):
        result = student.forward(point["x"].copy(), point["W"].copy())
        out, cache = check.parts(result, "out", "cache")
        check.close(out, check.value("out", point), "The output")
        passes.append((point, cache))

    for point, cache in passes:
        dx, dW = check.parts(student.backward(point["dout"].copy(), cache), "dx", "dW")
        check.close(dx, check.value("dx", point), "dx")
        check.close(dW, check.value("dW", point), "dW")
