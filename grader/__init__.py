"""Auto-graded exercises that read an answer as typed and name the mistake."""

__version__ = "0.1.0"
