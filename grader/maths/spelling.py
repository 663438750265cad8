"""Unicode and LaTeX, respelt in the few signs that the parser knows."""

import re
import unicodedata
from itertools import groupby

# Ends a word without being a space: `\sigma\mu` is two names, written close together.
BREAK = "\u2063"
# A bold 1: a vector of ones, or an indicator.
ONES = "\u2776"
GREEK = {
    letter: unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in "αβγδεζηθικλμνξρστυφχψω"
}
GREEK |= {letter.upper(): GREEK[letter].title() for letter in "γδθλξσφψω"}
_SIGNS = {
    **dict.fromkeys("−–—‐‑‒", "-"), **dict.fromkeys("×⋅∙•⨯", "·"), **dict.fromkeys("∘⊙○◦", "⊙"),
    **dict.fromkeys("÷⁄∕", "/"), **dict.fromkeys("’‘′", "'"), "∗": "*", "∣": "|", "∥": "‖",
    "≤": "<=", "≥": ">=", "≠": "!=", "≈": "=", "←": "=", "≃": "=", "≡": "=", "⊺": "⊤",
    "$": "", "`": "",
    "√": f"{BREAK}√", "∛": "\\cbrt ", "∑": "\\sum ", "∏": "\\prod ",
    "~": " ", "\t": " ", "\r": "",
    **dict.fromkeys("\u200b\u200c\u200d\u2060\u2061\u2062\ufeff\u00ad", ""),
    **{letter: f"{BREAK}{word}{BREAK}" for letter, word in GREEK.items()},
}  # fmt: skip
_COMMANDS = {
    **dict.fromkeys(["left", "right", "middle", "displaystyle", "textstyle", "limits", "!"], ""),
    **{f"{size}{side}": "" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")},
    **dict.fromkeys("()[]", ""),
    **dict.fromkeys([",", ";", ":", " ", "quad", "qquad"], " "),
    **dict.fromkeys(["dfrac", "tfrac", "cfrac"], "\\frac"),
    **dict.fromkeys(["cdot", "times"], "·"), **dict.fromkeys(["odot", "circ"], "⊙"),
    **dict.fromkeys(["top", "intercal"], "⊤"), **dict.fromkeys(["vert", "lvert", "rvert"], "|"),
    **dict.fromkeys(["|", "Vert", "lVert", "rVert"], "‖"),
    **dict.fromkeys(["le", "leq"], "<="), **dict.fromkeys(["ge", "geq"], ">="),
    **dict.fromkeys(["ne", "neq"], "!="), "bmod": " %",
    **dict.fromkeys(["approx", "equiv", "leftarrow", "gets"], "="),
    "pi": "π", "lt": "<", "gt": ">", "div": "/", "ast": "*", "{": "(", "}": ")", "%": "%", "_": "_",
    "partial": "∂", "nabla": "∇", "infty": "∞", "otimes": "⊗", "prime": "'", "ell": "l",
    "langle": "⟨", "rangle": "⟩", "lfloor": "⌊", "rfloor": "⌋", "lceil": "⌈", "rceil": "⌉",
    "land": " and ", "wedge": " and ", "lor": " or ", "vee": " or ", "lbrack": "[", "rbrack": "]",
    **{f"{var}{word}": f"{BREAK}{word}{BREAK}" for word in GREEK.values() for var in ("", "var")},
}  # fmt: skip
_FONTS = r"\\(?:math[a-z]+|text[a-z]*|operatorname\*?|boldsymbol|bm|vec|mbox|boxed)(?![a-z])\s*"
_ACCENTS = {"\u0302": "hat", "\u0304": "bar", "\u0305": "bar", "\u0303": "tilde"}
_ACCENTS |= {"\u0307": "dot", "\u0308": "ddot"}
_WORD = f"{BREAK}[A-Za-z]+{BREAK}"


def respell(text: str) -> str:
    if not text.isascii():
        text = _unicode(text)
    text = text.translate(str.maketrans(_SIGNS)).replace("**", "^^")
    text = re.sub(r"^([\w\u2063\\]+ *)<-(?= )", r"\1=", text.replace("{,}", ","))
    if "\\" in text:
        text = _latex(text)
    if BREAK in text:
        text = re.sub(f"{BREAK}+(?=[_^}}0-9])|(?<=[_{{^]){BREAK}+", "", text)
    if "^" in text and "_" in text:  # x^2_i is x_i^2, but A^{-1}_{ij} is an entry of the inverse
        inverse = r"\^\{-1\}_\{[a-z\d],? ?[a-z\d]\}"
        above = r"\^(?:\d|\{[^{}]*\})|(?:(?<=sum)|(?<=prod))\^\w"
        text = re.sub(rf"(?!{inverse})({above})(_(?:\w|\{{[^{{}}]*\}}))", r"\2\1", text)
    return text.strip(f" \n{BREAK}")


def shown(text: str) -> str:
    """Respelt text, fit to quote in a message."""
    return text.replace(BREAK, "").replace("^^", "**").replace(ONES, "1")


def _unicode(text: str) -> str:
    pieces = []
    for kind, letters in groupby(text, lambda c: unicodedata.decomposition(c).partition(" ")[0]):
        piece = unicodedata.normalize("NFKD", re.sub("[𝟏𝟙]", r"\\bm1", "".join(letters)))
        if kind in ("<super>", "<sub>"):
            piece = ("^" if kind == "<super>" else "_") + "{" + piece + "}"
        elif kind == "<fraction>":
            piece = "\\frac{" + piece.replace("⁄", "}{") + "}"
        pieces.append(piece)
    text = "".join(pieces)
    for mark, accent in _ACCENTS.items():
        if mark in text:
            text = re.sub(f"(.){mark}", rf"\\{accent}{{\1}}", text)
    return unicodedata.normalize("NFC", text)


def _latex(text: str) -> str:
    text = re.sub(
        r"\\left\s*\\\{\s*\\begin\{(array|matrix)\}(?:\{[lcr]+\})?(.*?)\\end\{\1\}\s*\\right\s*\.",
        r"\\begin{cases}\2\\end{cases}",
        text,
        flags=re.DOTALL,
    )
    text = re.sub(r"\^\s*(?:\\circ\b|\{\s*\\circ\s*\})|\\degree", "°", text)
    text = re.sub(r"\\frac *(\\[a-zA-Z]+) *(\d)", r"\\frac{\1}{\2}", text)
    text = re.sub(r"\{([^{}]*)\\over\b([^{}]*)\}", r"\\frac{\1}{\2}", text)
    text = re.sub(r"\\(?:mathbf|mathbb|boldsymbol|bm|vec) *(?:\{1\}|1)", f"{BREAK}{ONES}", text)
    text = re.sub(r"\{([^{}]*)\\choose\b([^{}]*)\}", r"\\binom{\1}{\2}", text)
    text = re.sub(r"\\(?:left|right)\s*\.", "", text)
    text = re.sub(r"\\(\\|[A-Za-z]+|.)", lambda found: _COMMANDS.get(found[1], found[0]), text)
    for _ in range(3):  # a font inside an accent inside a font
        text = re.sub(_FONTS + r"\{([\w\s,.\u2063]*)\}", rf"{BREAK}\1{BREAK}", text)
        text = re.sub(
            rf"\\(?:wide)?(hat|bar|tilde|overline|d?dot(?!s))\s*"
            rf"(?:\{{[\s{BREAK}]*([A-Za-zπ]+)[\s{BREAK}]*(_\w+|_\{{\w+\}})?\}}|({_WORD}|[A-Za-zπ]))",
            _accented,
            text,
        )
    return re.sub(_FONTS, BREAK, text)


def _accented(found: re.Match[str]) -> str:
    letter = found[2] or found[4].strip(BREAK)
    return f"{BREAK}{letter}_{found[1].replace('overline', 'bar')}{found[3] or ''}{BREAK}"
