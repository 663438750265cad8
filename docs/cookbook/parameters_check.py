NAMES = ("W", "b")


def check_gradients(student, check):
    for point in check.points("L"):
        params = {name: point[name] for name in NAMES}
        # References come first: a change that the student makes to params is mirrored back.
        expected = {name: check.value(f"d{name}", point) for name in NAMES}
        found = student.gradients(params, point["X"], point["Y"])
        check.close(found, expected, "The result")
