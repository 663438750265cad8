def check_update(student, check):
    for point in check.points("w_new"):
        # The call changes these copies, and the point keeps the old values for the reference.
        w, v, g = (point[name].copy() for name in ("w", "v", "g"))
        student.update(w, v, g, point["lr"], point["beta"])

        check.close(v, check.value("v_new", point), "The caller's v after the update")
        check.close(w, check.value("w_new", point), "The caller's w after the update")
        check.close(g, point["g"], "The caller's g after the update")
