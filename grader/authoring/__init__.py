"""For authors: starting an exercise, proving it right, and making the students' copy."""
