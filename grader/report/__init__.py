"""Showing problems and results: in a terminal, as starter files, as pages, and for platforms."""
