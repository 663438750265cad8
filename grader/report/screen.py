"""Writing to a terminal or a pipe: width, colour, and consoles that are not UTF-8."""

import codecs
import os
import re
import sys
import unicodedata

import click

from grader.report.prose import inert

_ASCII = {
    "✓": "+", "✗": "x", "◐": "~", "→": "->", "·": ".", "−": "-", "×": "x", "≤": "<=", "≥": ">=",
    "≠": "!=", "≈": "~", "∂": "d", "√": "sqrt", "⊙": "*", "‖": "||", "‹": "<", "›": ">", "’": "'",
    "ᵀ": "^T", "²": "^2", "³": "^3", "⁻": "^-", "Σ": "sum", "\u0302": "_hat", "\u0304": "_bar",
    "█": "#", "░": ".", "↳": ">", "—": "-", "–": "-", "…": "...",
}  # fmt: skip


def _ascii(letter: str) -> str:
    name = unicodedata.name(letter, "")
    if letter not in _ASCII and name.startswith(("GREEK", "BRAILLE")):
        return "*" if name.startswith("BRAILLE") else name.split()[-1].lower()
    bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return _ASCII.get(letter) or bare or "?"


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_ascii, error.object[error.start : error.end])), error.end


def tolerate_any_console() -> None:
    codecs.register_error("stepgrade", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="stepgrade")


def wrapped(text: str, width: int) -> list[str]:
    """Paragraphs are filled. List items, tables and indented lines keep their own lines."""
    lines: list[str] = []
    joins = False
    for line in text.split("\n"):
        own = line[:1] in " |" or line.startswith(("- ", "* ")) or line[:3].rstrip(". ").isdigit()
        if joins and not own:
            lines[-1] += f" {line}"
        else:
            lines.append(line)
        joins = line[:1] not in " |"
    return [piece for line in lines for piece in _folded(line, width)]


def _folded(line: str, width: int) -> list[str]:
    if len(line) <= width or line.startswith("|"):
        return [line]
    import textwrap

    lead = re.match(r" *(?:[-*] |\(\w\) |\d\. )?", line)
    indent = " " * len(lead[0] if lead else "")
    return textwrap.wrap(
        line, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


class Screen:
    """Gathers lines. All text passes through `inert`, so only our own colours reach a terminal."""

    def __init__(self, width: int | None = None, *, colour: bool | None = None) -> None:
        is_terminal = sys.stdout.isatty()
        columns = os.environ.get("COLUMNS", "")
        own = (
            int(columns)
            if columns.isdecimal()
            else os.get_terminal_size().columns
            if is_terminal
            else 0
        )
        self.width = width or min(max(own or 80, 30), 100)
        allowed = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self.colour = is_terminal and allowed if colour is None else colour
        self.lines: list[str] = []

    def styled(self, text: str, colour: str | None = None, *, bold: bool = False) -> str:
        text = inert(text)
        if not self.colour or not (colour or bold):
            return text
        return click.style(
            text,
            fg=None if colour == "dim" else colour,
            dim=colour == "dim" or None,
            bold=bold or None,
        )

    def line(self, *styled: str) -> None:
        self.lines.append("".join(styled).rstrip())

    def across(self, left: str, right: str) -> None:
        """`right` at the right margin, or on its own line if there is no room."""
        room = self.width - len(click.unstyle(left + right))
        if room < 2 and right:
            self.line(left)
            left, room = "", self.width - len(click.unstyle(right))
        self.line(left, " " * room, right)

    def paragraph(self, text: str, indent: int = 0, colour: str | None = None) -> None:
        for line in wrapped(inert(text), self.width - indent) if text else ():
            self.line(" " * indent, self.styled(line, colour))

    def verbatim(self, text: str, indent: int, colour: str | None = None) -> None:
        for line in inert(text).rstrip().split("\n"):
            self.line(" " * indent, self.styled(line, colour))

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def show(self) -> None:
        # Naming the stream keeps click from re-encoding for an ASCII console.
        click.echo(self.text, file=sys.stdout, color=self.colour)
        self.lines = []
