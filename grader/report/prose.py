"""An author's Markdown and LaTeX as readable Unicode, and anyone's text made safe to print."""

import re
import unicodedata
from functools import cache
from typing import Any

# Display maths, or inline maths that does not look like two prices.
MATHS = r"\$\$(.+?)\$\$|(?<!\\)\$(?!\s)([^$]+?)(?<![\s\\])\$(?!\d)"
_CONTROLS = {
    code: "?"
    for codes in (range(32), range(127, 160), range(0x202A, 0x202F), range(0x2066, 0x206A))
    for code in codes
} | {9: "    ", 10: "\n", 13: "", 0xFFFE: "?", 0xFFFF: "?", 0x2028: " ", 0x2029: " "}
_SPACED = {
    "odot": "⊙", "ne": "≠", "neq": "≠", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "to": "→",
    "cdot": "·", "times": "×", "approx": "≈", "in": "∈", "leftarrow": "←", "gets": "←", "pm": "±",
}  # fmt: skip
# Stand-ins, while the library's output is tidied: a block of lines, and a fraction's ends.
_BLOCK, _OPEN, _CLOSE = "\ue002", "\ue003", "\ue004"
_TIDY = [
    (rf"{_OPEN}([^{_OPEN}∂]*?){_CLOSE} *(?=[\w(\[‖√{_OPEN}])", r"(\1) "),
    (rf"(?<=[^\s(\[_^{_OPEN}])([-+=<>]) ", r" \1 "),
    (r"(?<=\S)/ ", "/"),
    (" +", " "),
    (r"\b(log|ln|exp|sin|cos|tan|tanh|sinh|cosh|max|min|det) (?=[(^_²])", r"\1"),
    (r"(^ ?|[(=] ?)- ", r"\1-"),
    (rf"(?<=[∂∇(]) | (?=[_^,)])|(?<={_OPEN}) ", ""),
]
_LAST = str.maketrans({"-": "−", "⦃": "{", "⦄": "}", _OPEN: "", _CLOSE: ""})
_ACCENTS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303"}
_RAISED = str.maketrans("0123456789+-−()Tn⊤", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ᵀⁿᵀ")


def inert(text: str) -> str:
    """Without the characters that could drive a terminal or break a file format."""
    return text.encode(errors="replace").decode().translate(_CONTROLS)


def plain(markdown: str) -> str:
    if "$" in markdown:
        markdown = re.sub(MATHS, _maths, markdown, flags=re.DOTALL).replace("\\$", "$")
        markdown = re.sub(
            rf"\s*{_BLOCK}(.*?){_BLOCK}[.,]?\s*", r"\n\1\n", markdown, flags=re.DOTALL
        )
    if "```" in markdown:
        markdown = re.sub(r"```\w*\n(.*?)\n```", _indented, markdown, flags=re.DOTALL)
    if "**" in markdown:
        markdown = re.sub(r"(?<![\w)*])\*\*(\w[^*]*)\*\*", r"\1", markdown)
    return markdown.strip("\n")


def _indented(fenced: re.Match[str]) -> str:
    return "    " + fenced[1].replace("\n", "\n    ")


def _maths(found: re.Match[str]) -> str:
    text = _converter().latex_to_text(" ".join((found[1] or found[2]).split()))
    changes = 1
    while changes:
        text, changes = re.subn(r"([_^]?)\{([^{}]*)\}", _group, text)
    for pattern, replacement in _TIDY:
        text = re.sub(pattern, replacement, text)
    text = re.sub(r"\^([0-9T⊤])", lambda power: power[1].translate(_RAISED), text)
    text = text.translate(_LAST).strip()
    if not found[1] and not re.search(r"\[[^]]*;[^]]*;", text):
        return text
    return _BLOCK + "\n".join(f"    {line}" for line in _laid_out(text)) + _BLOCK


def _laid_out(text: str) -> list[str]:
    """Lines in which each matrix has its rows one above another."""
    blocks = []
    for at, piece in enumerate(re.split(r"\[([^][]*;[^][]*)\]", text)):
        rows = [row.split(", ") for row in piece.split("; ")]
        width = max(len(cell) for row in rows for cell in row)
        matrix = ["[" + "  ".join(cell.rjust(width) for cell in row) + "]" for row in rows]
        blocks.append(matrix if at % 2 else [piece])
    lines = [
        "".join(block[at] if at < len(block) else " " * len(block[0]) for block in blocks).rstrip()
        for at in range(max(map(len, blocks)))
    ]
    if (
        max(map(len, lines)) > 70 and len(blocks) > 3
    ):  # one under another, if side by side is too wide
        cut = re.search(r";[^][]*\],? *", text)
        return (
            _laid_out(text[: cut.end()].rstrip(", ")) + _laid_out(text[cut.end() :])
            if cut
            else lines
        )
    return lines


def _group(found: re.Match[str]) -> str:
    script, inner = found[1], found[2].strip()
    if script == "^" and re.fullmatch(r"[-−]?\d+|[T⊤]|\(\d+\)", inner):
        return inner.translate(_RAISED)
    return f"{script}({inner})" if script and not inner.isalnum() else script + inner


def _bracketed(text: str) -> str:
    outside = text = text.strip()
    while outside != (shorter := re.sub(r"\([^()]*\)|\{[^{}]*\}|(?<=∂) ", "", outside)):
        outside = shorter
    return f"({text})" if re.search(r"[-+ /·×]", outside) else text


@cache
def _converter() -> Any:
    from pylatexenc import latex2text as library
    from pylatexenc import latexwalker, macrospec

    def arguments(node: Any, l2tobj: Any) -> list[str]:
        given = node.nodeargd.argnlist if node.nodeargd else []
        return [
            l2tobj.nodelist_to_text(getattr(each, "nodelist", [each])) for each in given if each
        ]

    def fraction(node: Any, l2tobj: Any) -> str:
        top, bottom = [*map(_bracketed, arguments(node, l2tobj)), "", ""][:2]
        is_product = re.fullmatch(r"\d+[^\d.].*|[^\W\dd]{2}|[^\W\dd]\(.*", bottom)
        return f"{_OPEN}{top}/{f'({bottom})' if is_product else bottom}{_CLOSE} "

    def font(node: Any, l2tobj: Any) -> str:
        return "".join(arguments(node, l2tobj))

    def rows(node: Any, l2tobj: Any) -> str:
        cells = l2tobj.nodelist_to_text(node.nodelist).replace("\n", ";").strip("; ")
        cells = re.sub(r" *; *", "; ", re.sub(" *& *", ", ", cells))
        return f"[{cells}]" if "matrix" in node.environmentname else cells.replace(", ", " ")

    def accent(node: Any, l2tobj: Any) -> str:
        return unicodedata.normalize("NFC", font(node, l2tobj).strip() + _ACCENTS[node.macroname])

    fonts = ["mathbf", "mathrm", "mathit", "mathcal", "mathsf", "boldsymbol", "operatorname"]
    words = "log ln exp sin cos tan tanh sinh cosh max min det arg".split()
    macros = {
        **dict.fromkeys(("frac", "dfrac", "tfrac"), fraction), **dict.fromkeys(fonts, font),
        **dict.fromkeys(_ACCENTS, accent),
        **{word: f" {word} " for word in words}, **dict.fromkeys(("|", "lVert", "rVert"), "‖"),
        **dict.fromkeys(("lvert", "rvert", "mid"), "|"), "top": "⊤", "{": "⦃", "}": "⦄",
        "sum": "Σ", "ell": "ℓ", **{word: f" {sign} " for word, sign in _SPACED.items()},
    }  # fmt: skip
    tables = ("bmatrix", "pmatrix", "matrix", "cases", "aligned")
    texts = library.get_default_latex_context_db()
    texts.add_context_category(
        "stepgrade",
        macros=[library.MacroTextSpec(word, simplify_repl=each) for word, each in macros.items()],
        environments=[library.EnvironmentTextSpec(each, simplify_repl=rows) for each in tables],
        specials=[library.SpecialsTextSpec("&", "&")],
        prepend=True,
    )
    syntax = latexwalker.get_default_latex_context_db()
    counts = {"dfrac": "{{", "tfrac": "{{", **dict.fromkeys(fonts, "{")}
    specs = [macrospec.MacroSpec(word, count) for word, count in counts.items()]
    syntax.add_context_category("stepgrade", macros=specs, prepend=True)

    class Converter(library.LatexNodes2Text):  # type: ignore[misc]
        def latex_to_text(self, latex: str) -> str:
            return str(super().latex_to_text(latex, latex_context=syntax))

    return Converter(
        texts, strict_latex_spaces=False, keep_braced_groups=True, keep_braced_groups_minlen=0
    )
