"""Running a student's code in a confined child process. It knows nothing of exercises."""
