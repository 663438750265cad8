"""For students: their working folder, its starter files, and their progress."""
