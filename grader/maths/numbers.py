"""Numbers, vectors and matrices as people type them or paste them from numpy."""

import contextlib
import re
from decimal import Decimal
from typing import Any

import numpy as np

from grader.maths.spelling import BREAK, respell, shown
from grader.maths.tree import LimitError, MathsError

MAX_LENGTH = 200_000
_DIGITS = r"(?:[0-9]{1,200}\.?[0-9]{0,200}|\.[0-9]{1,200})"
_ENTRY = re.compile(
    rf"([-+]?)({_DIGITS})(?:/([-+]?[0-9]{{1,200}})|[eE]([-+]?[0-9]{{1,3}}))?(%?)", re.ASCII
)
# Tidied in this order, until only entries, brackets and separators are left.
_TIDY = [
    (r"\\frac\s*(\d)(\d)", r"\\frac{\1}{\2}"),
    (r"(?<![\d.])(\d+)\\frac\{(\d+)\}\{(\d+)\}", r"\1_\2/\3"),  # a mixed number
    (r"(?<=\d)\.\.\.(?=$|[,;\])])", ""),
    (r"\\[a-z]*frac\s*\{\s*([-+]?)\s*(\d+)\s*\}\s*\{\s*(\d+)\s*\}", r"\1\2/\3"),
    (r"(?<=[\d.]) ?[·*xX] ?10 ?\^+ ?(?:[({]([-+]?\d+)[)}]|([-+]?\d+))", r"e\1\2"),
    (r"(?<![\d.])10 ?\^+ ?(?:[({]([-+]?\d+)[)}]|([-+]?\d+))", r"1e\1\2"),
    (r"\\begin\{array\}\{[lcr|]*\}|\\begin\{[pbB]?matrix\}", "["),
    (r"\\end\{(?:array|[pbB]?matrix)\}", "]"),
    (r"\\\\", ";"),
    (r"&| and ", " "),
    (r"^\{([^{}]*)\}$", r"[\1]"),
    (
        r"(?:np\.|numpy\.|torch\.)?(?:array|tensor|matrix|float\d+|int\d+)(?=\()",
        "",
    ),
    (r"(?<=\d) ?/ ?(?=[-+]?\d)", "/"),
    (r"(?<=\d) %", "%"),
    (r"(^|[\[(,;\n] ?)([-+]) ", r"\1\2"),
]


def number_readings(text: str, shape: tuple[int, ...]) -> list[Any]:
    """Each array that the text can mean. Those of the right shape, if there are any."""
    if len(text) > MAX_LENGTH:
        raise LimitError(f"A number answer may have {MAX_LENGTH:,} characters.")
    text = _tidy(text)
    if factor := re.fullmatch(
        r"\(?([^][() ;,·*]+?)\)? ?[·*]? ?([\[(].*[,; \n].*)", text, re.DOTALL
    ):
        return [_entry(factor[1], text) * each for each in number_readings(factor[2], shape)]
    transposed = re.search(r"[\])](\^\{?[T⊤]\}?|\.T|')$", text)
    text = text[: transposed.start(1)] if transposed else text
    if len(shape) == 1 and re.fullmatch(r"\(?\[[^][;]*\]\)?", text):  # numpy wraps a long vector
        text = text.replace("\n", " ")
    spellings = [text if shape else re.sub(r"^([-+]?\d+) (\d+/\d+)$", r"\1_\2", text)]
    if shape and re.fullmatch(
        r"\d+( ?(·|x|by) ?\d+)+([;,\s]+\d+( ?(·|x|by) ?\d+)+)*", text
    ):  # shapes, as in 8×15
        spellings = [re.sub("·|x|by", " ", text.replace(",", ";"))]
    if re.search(r"\d,\d", text):
        # The comma may separate entries, mark decimals, or group thousands.
        if "." not in text and not re.fullmatch(r"\[-?\d+,\d+\]", text):
            spellings.append(re.sub(r"(?<=\d),(?=\d)", ".", text))
        spellings.append(re.sub(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d])", _ungroup, text))
    if not shape and re.fullmatch(r"[-+]?[1-9]\d{0,2}( \d{3})+([.,]\d+)?", text):
        spellings = [text.replace(" ", "").replace(",", ".")]
    found, errors = [], []
    for spelling in dict.fromkeys(spellings):
        try:
            value = _array(spelling)
            found.append(_reshaped(value.T if transposed else value, shape))
        except MathsError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    return [value for value in found if value.shape == shape] or [min(found, key=np.size)]


def _tidy(text: str) -> str:
    text = re.sub(r"[^\S\n]+", " ", respell(text).replace(BREAK, ""))
    text = re.sub(r",? ?dtype=[\w.]+", "", text)
    text = re.sub(r"(^|[,;\n]) ?[^\W\d][\w/{}'^]* ?=", r"\1", text)  # z = -1, p = 0.27
    # Working may lead up to the answer, but another answer may not.
    *before, text = text.split("=")
    with contextlib.suppress(ValueError, IndexError):  # 0.45017 ≈ 0.450
        if round(float(before[-1]), len(text.strip().partition(".")[2])) == float(text):
            before.pop()
    if any(
        re.fullmatch(r"[-+\s]*[\d.,]+\s*|.*(?:\d[,;]|\bor\b)[^()[\]]*", side) for side in before
    ):
        raise MathsError("There is more than one answer here. Give only the values asked for.")
    for pattern, replacement in _TIDY:
        text = re.sub(pattern, replacement, text.strip())
    return re.sub(r"(?<=[\])%])\.$|(\.\d+)\.$", r"\1", text.strip())


def _ungroup(found: re.Match[str]) -> str:
    return found[0].replace(",", "")


def _array(text: str) -> Any:
    # Inside inner brackets, a line break is only numpy wrapping a long row.
    nested = re.search(r"[\[(]\s*[\[(]", text)
    stack: list[list[list[Any]]] = [[[]]]
    for token in re.findall(r"[\[\]();\n]|[^\[\]();,\s]+", text):
        if token in "[(":
            stack.append([[]])
            if len(stack) > 8:
                raise LimitError("Brackets in a number answer may be nested 7 deep.")
        elif token in "])":
            if len(stack) == 1:
                raise MathsError(f"The bracket {token} closes nothing.")
            closed = _rows(stack.pop())
            stack[-1][-1].append(closed)
        elif token == ";" or (token == "\n" and not nested):
            stack[-1].append([])
        elif token != "\n":
            stack[-1][-1].append(_entry(token, text))
    if len(stack) > 1:
        raise MathsError(f"A bracket is not closed at the end: {text[-30:]}‹›")
    try:
        value = np.array(_rows(stack[0]), dtype=float)
    except ValueError:
        raise MathsError("The rows have different lengths.") from None
    if not value.size:
        raise MathsError("There is no number here.")
    return value.squeeze()


def _rows(rows: list[list[Any]]) -> list[Any]:
    filled = [row for row in rows if row]
    return filled[0] if len(filled) == 1 else filled


def _entry(token: str, text: str) -> float:
    if mixed := re.fullmatch(r"([-+]?)(\d+)_(\d+/\d+)", token):
        return sum(_entry(mixed[1] + each, text) for each in mixed.groups()[1:])
    found = _ENTRY.fullmatch(token)
    if token == "...":
        raise MathsError("numpy left entries out at the ... Paste them all.")
    if not found or (found[3] and ("." in found[2] or not int(found[3]))):
        if re.fullmatch(r"[-+]?[\d.]*\d ?[A-Za-z°][A-Za-z/·^{}\d-]*\.?", text) and not re.search(
            r"\de$|\d ?pi", text
        ):
            raise MathsError("Give the number alone, in the unit that the question uses.")
        raise MathsError(
            f"Cannot read {shown(text if len(text) < 40 else token[:40])} as a number. Give the "
            "value alone, worked out as a decimal or a fraction of whole numbers."
        )
    sign, digits, below, exponent, percent = found.groups()
    value = Decimal(f"{sign}{digits}e{int(exponent or 0) - 2 * len(percent)}") / int(below or 1)
    if value and not 0 < abs(float(value)) <= 1e300:
        raise LimitError("This number is too large or too small to be checked.")
    return float(value)


def _reshaped(value: Any, shape: tuple[int, ...]) -> Any:
    """A row and a column are the same vector."""
    same = value.shape == tuple(size for size in shape if size != 1)
    return value.reshape(shape) if same else value
