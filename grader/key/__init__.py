"""References, sample points and function cases for an exercise; and their cache."""
