"""Which exercise a file is for, going by the names that people and platforms give files."""

import re
from functools import lru_cache

# What browsers, platforms and file managers add to a name.
_COPY = re.compile(r"^copy of |(?: ?\(\d+\)|-\d+|[ _-]+copy(?: \d+)?)$")


@lru_cache(maxsize=4096)
def exercise_of(file: str, exercises: tuple[str, ...]) -> tuple[str, bool] | None:
    """The exercise, and whether the name only holds the exercise's, as `Lab 3 final` does."""
    any_case = {each.lower(): each for each in exercises}
    whole = stem = re.sub(r"(\.[a-z]\w{0,5})+$", "", file.lower())
    while stem not in any_case and stem != (shorter := _COPY.sub("", stem, count=1)):
        stem = shorter
    if stem in any_case:
        return any_case[stem], False
    words = f" {_words(whole)} "
    held = [each for each in exercises if f" {_words(each.lower())} " in words]
    return (max(held, key=len), True) if held else None


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+|\d+", text))
