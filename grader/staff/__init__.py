"""For course staff: grading a class, gradebook files, and autograders for platforms."""
