"""Errors that a user can act on. They are shown without a traceback."""

from collections.abc import Iterable


class GraderError(Exception):
    """A usage or authoring error: exit status 2."""


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is probably a misspelling of."""
    import difflib

    by_case = {name.lower(): name for name in known}
    matches = difflib.get_close_matches(word.lower()[:100], by_case, n=1, cutoff=0.7)
    return by_case[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    match = closest(word, known)
    return f" Did you mean {match}?" if match else ""
