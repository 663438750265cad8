"""Auto-graded exercises that read an answer as typed and name the mistake."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.api import Exercise, Feedback

__all__ = ["Exercise", "Feedback"]
__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    """The API loads on first use, so that the command does not pay for it."""
    if name not in __all__:
        raise AttributeError(name)
    from grader import api

    return getattr(api, name)
