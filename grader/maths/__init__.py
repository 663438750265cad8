"""The expression language: reading, evaluating, differentiating and printing."""
