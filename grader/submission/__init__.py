"""What a student hands in: sheets, scripts, notebooks, and downloads of a whole class."""
