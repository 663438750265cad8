"""A cursor over respelt text, and the words that it can recognise there."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NoReturn

from grader.errors import did_you_mean
from grader.maths.operations import ALIASES, OPERATIONS
from grader.maths.spelling import BREAK, shown
from grader.maths.tree import LimitError, MathsError, number

MAX_EXPONENT = 400
MAX_DIGITS = 200
INFINITY = number(f"1e{MAX_EXPONENT}")
# Words that the parser gives a meaning of its own.
SPECIAL = ("max", "min", "dot", "inner", "diff", "concatenate", "Sigma", "I", "e", "pi", "π")
FUNCTIONS = {
    **{word: word for word, operation in OPERATIONS.items() if operation.parameters},
    **ALIASES,
    **{word: word for word in SPECIAL},
}
_ANY_CASE = {word.lower(): meaning for word, meaning in FUNCTIONS.items() if len(word) > 1}
_NUMBER = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE]([-+]?[0-9]+))?")
_WORD = re.compile(r"[^\W\d_]\w*")
_KEYWORD = re.compile(r"(?:if|else|and|or|not|for|in|when|otherwise)\b")


@lru_cache(maxsize=64)
def _spellings(names: tuple[str, ...]) -> dict[str, str]:
    """Each way to write each declared name: W1 is also W_1, W_{1} and W^{(1)}."""
    spellings: dict[str, str] = {}
    for declared in names:
        parts = re.fullmatch(r"(.+?)(?:_([A-Za-z0-9]+)|([0-9]+))", declared)
        parts = parts or re.fullmatch(r"(.+?)(hat|bar|tilde|d?dot)()", declared)
        if parts:
            stem, tail = parts[1], parts[2] or parts[3]
            forms = ["_%s", "_{%s}", "^{(%s)}", "^{[%s]}", "^[%s]", "^{%s}" * (len(tail) > 2)]
            # Run together, W_x would swallow the product Wx.
            forms.append("%s" * (tail.isdigit() or tail not in names))
            spellings |= {stem + form % tail: declared for form in forms if form}
    for declared, other in (("eps", "epsilon"), ("epsilon", "eps"), ("lam", "lambda")):
        if declared in names:
            spellings[other] = declared
    spellings |= {declared: declared for declared in names}
    # π keeps its own sign, since the letters pi could be p_i.
    return spellings | {
        f"π{each[2:]}": spellings[each] for each in spellings if each.startswith("pi")
    }


class Scanner:
    def __init__(self, text: str, names: Iterable[str]) -> None:
        self.text, self.at = text, 0
        self.names = tuple(names)

    def peek(self) -> str:
        """The next character that is not a space."""
        text, at = self.text, self.at
        while at < len(text) and text[at] in f" \n{BREAK}":
            at += 1
        self.at = at
        return text[at : at + 1]

    def spaced(self) -> bool:
        """Whether a space comes before the next character."""
        self.peek()
        return self.text[: self.at].rstrip(BREAK)[-1:].isspace()

    def sees(self, *signs: str) -> bool:
        self.peek()
        return self.text.startswith(signs, self.at)

    def take(self, *signs: str) -> str:
        self.peek()
        for sign in signs:
            if self.text.startswith(sign, self.at):
                self.at += len(sign)
                return sign
        return ""

    def expect(self, sign: str) -> None:
        if not self.take(sign):
            self.fail(f"Expected {sign}")

    def match(self, pattern: str) -> re.Match[str] | None:
        self.peek()
        found = re.compile(pattern).match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def keyword(self) -> str:
        self.peek()
        found = _KEYWORD.match(self.text, self.at)
        starts_word = not self.text[self.at - 1 : self.at].isalpha()
        return found[0] if found and starts_word and found[0] not in self.names else ""

    def take_keyword(self, *words: str) -> bool:
        return self.keyword() in words and bool(self.take(*words))

    def number(self) -> str:
        self.peek()
        found = _NUMBER.match(self.text, self.at)
        if not found:
            return ""
        if len(found[0]) > MAX_DIGITS or abs(int(found[1] or 0)) > MAX_EXPONENT:
            raise LimitError(
                f"A number may have {MAX_DIGITS} digits and an exponent up to {MAX_EXPONENT}."
            )
        self.at = found.end()
        return found[0]

    def word(self) -> tuple[str, bool]:
        """Take the longest known word: its meaning, and whether the exercise declares it."""
        self.peek()
        declared = _spellings(self.names)
        longest = max(16, *map(len, declared), 0)
        for end in range(min(len(self.text), self.at + longest), self.at, -1):
            piece = self.text[self.at : end]
            if piece[-1].isdigit() and self.text[end : end + 1].isdigit():
                continue
            meaning = declared.get(piece) or FUNCTIONS.get(piece) or self._any_case(piece)
            if meaning:
                self.at = end
                return meaning, piece in declared
        return "", False

    def _any_case(self, piece: str) -> str | None:
        """`ReLU` and `Exp` are functions, unless their letters are all declared names."""
        if all(letter in self.names for letter in piece):
            return None
        return _ANY_CASE.get(piece.lower())

    def unknown(self) -> NoReturn:
        start = self.at
        while start and (self.text[start - 1].isalpha() or self.text[start - 1] == "_"):
            start -= 1
        found = _WORD.match(self.text, start) or _WORD.match(self.text, self.at)
        if not found:
            self.fail("Expected a number, a name or a bracket")
        known = [*self.names, *(word for word in FUNCTIONS if len(found[0]) > 2)]
        raise UnknownNameError(
            f"{found[0][:40]} is not a known name.{did_you_mean(found[0], known)}"
        )

    def fail(self, problem: str) -> NoReturn:
        self.peek()
        before, after = shown(self.text[: self.at])[-30:], shown(self.text[self.at :])[:20]
        raise MathsError(f"{problem} {'here' if after else 'at the end'}: {before}‹›{after}")


class UnknownNameError(MathsError):
    """A word is neither declared nor a function."""


class UnboundIndexError(MathsError):
    """A subscript is a letter that nothing declares. A sum around it may yet bind it."""

    def __init__(self, letter: str) -> None:
        super().__init__(f"{letter} is not an index here.")
        self.letter = letter
