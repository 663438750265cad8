"""Thin click commands. Each imports what it needs only when it runs."""
