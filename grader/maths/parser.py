"""Operators and brackets: the grammar of one expression. Text is never executed."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from functools import reduce

from grader.maths import calls, notation
from grader.maths.counting import counted
from grader.maths.model import Model
from grader.maths.products import ALL_ONES, IDENTITY, Products
from grader.maths.scanner import MAX_DIGITS, Scanner
from grader.maths.spelling import BREAK, ONES
from grader.maths.tree import ONE, UNDEFINED, LimitError, MathsError, Node, name, node, number

MAX_NESTING = 40
MAX_DEPTH = 150
MAX_ATTEMPTS = 500
_COMPARISONS = {"<=": "le", ">=": "ge", "==": "eq", "!=": "ne", "<": "lt", ">": "gt", "=": "eq"}
_CLOSING = {"(": ")", "[": "]", "{": "}"}


class Parser(Scanner):
    """Reads one way. Where text has two readings, `alternatives` says which to take."""

    def __init__(
        self, text: str, model: Model, alternatives: frozenset[str], *, strict: bool
    ) -> None:
        super().__init__(text, model.names)
        self.model, self.products = model, Products(model)
        self.alternatives = alternatives
        # In a key, M^2 and |v| must not quietly be read entry by entry.
        self.strict = strict
        # The ambiguities met, and whether convention favours their first reading.
        self.met: dict[str, bool] = {}
        self.positions = set(model.indices)
        self._attempts = 0
        self._open = [""]
        self._nesting = 0

    def other_way(self, ambiguity: str, *, conventional: bool) -> bool:
        ambiguity += " by convention" * conventional
        self.met[ambiguity] = conventional
        return ambiguity in self.alternatives

    def count_attempt(self) -> None:
        """Text that is read again and again could take exponential time."""
        self._attempts += 1
        if self._attempts > MAX_ATTEMPTS:
            raise LimitError("This is too tangled to read. Write it more simply.")

    def bounded(self, tree: Node) -> Node:
        if tree.depth > MAX_DEPTH:
            raise LimitError(f"An expression may chain at most {MAX_DEPTH} operations.")
        return tree

    def whole(self) -> Node:
        tree = self.expression()
        if self.take(";") and self.peek():
            self.fail("Put a matrix in brackets, [a, b; c, d]. There is more")
        self.take(".", ",")
        if self.peek():
            self.fail("This bracket closes nothing" if self.sees(*")]}") else "Cannot read")
        if self.products.unsized(tree):
            raise MathsError("The size of I cannot be told here. Write eye(n).")
        return counted(self, tree)

    def inside(self, opening: str, read: Callable[[], Node]) -> Node:
        self._open.append(opening)
        try:
            return read()
        finally:
            self._open.pop()

    def expression(self) -> Node:
        value = self.condition()
        start = self.at
        self.take(",")
        if not self.take_keyword("if", "when") and not (
            len(self._open) == 1 and self.take_keyword("for")
        ):
            self.at = start
            return value
        holds = self.condition()
        separated = len(self._open) == 1 and self.take(",", ";")
        if not self.take_keyword("else", "otherwise") and not (separated and self.peek()):
            return node("where", holds, value, UNDEFINED)
        other = self.expression()
        self.take_keyword("otherwise", "else")
        return node("where", holds, value, other)

    def condition(self) -> Node:
        tree = self._conjunction()
        while self.take_keyword("or"):
            tree = self.bounded(node("or", tree, self._conjunction()))
        return tree

    def _conjunction(self) -> Node:
        tree = self._comparison()
        while self.take_keyword("and") or (self._open[-1] != "&" and self.take("&&", "&")):
            tree = self.bounded(node("and", tree, self._comparison()))
        return tree

    def _comparison(self) -> Node:
        negated = self.take_keyword("not")
        tree, tests = self.sum(), None
        while sign := self.take(*_COMPARISONS):
            right = self.sum()
            test = node(_COMPARISONS[sign], tree, right)
            tree, tests = right, self.bounded(node("and", tests, test) if tests else test)
        return node("not", tests or tree) if negated else tests or tree

    def sum(self) -> Node:
        tree = self.term()
        while self.sees("+", "-") and not self._next_entry():
            op = "add" if self.take("+", "-") == "+" else "sub"
            tree = self.bounded(self.products.entrywise(op, tree, self.term()))
        return tree

    def term(self, first: Node | None = None) -> Node:
        tree = self.run(first or self.signed())
        while sign := self.take("//", "/", "./", ".*", "*", "⊙", "@", "·", "⊗", "%"):
            if sign in ("/", "./"):
                tree = self._quotient(tree)
            else:
                tree = self._product(sign, tree, self.run(self.signed()))
            self.bounded(tree)
        return tree

    def _quotient(self, top: Node) -> Node:
        tight = not self.spaced()
        bottom = self.signed()
        if self.starts_factor() and self.other_way("/", conventional=tight and self.spaced()):
            bottom = self.run(bottom)
        if (
            self.sees("·")
            and self.products.rank(bottom)
            and self.other_way("/·", conventional=False)
        ):
            bottom = self._product(self.take("·"), bottom, self.signed())
        return self.run(top / bottom)

    def _product(self, sign: str, a: Node, b: Node) -> Node:
        products = self.products
        if sign == "·" and products.rank(a) and products.rank(b):
            entrywise = self.other_way("·", conventional=True)
            sign = "*" if entrywise else "@"
        if sign == "*" and a.op == "row" and self.other_way("row", conventional=True):
            sign = "@"
        if sign == "@":
            return products.matrix_product(a, b)
        if sign == "//":
            return node("floor", a / b)
        if sign in ("⊗", "%"):
            return node("outer" if sign == "⊗" else "mod", a, b)
        return products.entrywise("mul", a, b)

    def run(self, tree: Node, *, until_function: bool = False) -> Node:
        """Factors written side by side. They bind tighter than any written sign."""
        while self.starts_factor() and not (until_function and self.sees_function()):
            if self.peek().isdigit() and self.text[: self.at].rstrip(f" \n{BREAK}")[-1].isdigit():
                self.fail("Two numbers stand side by side. Put a sign between them")
            factor = self.power()
            if self.products.may_be_dot(tree, factor) and self.other_way("row", conventional=True):
                tree = tree @ (factor.args[0] if factor.op == "row" else factor)
            elif self.products.may_be_outer(tree, factor) and self.other_way(
                "row", conventional=True
            ):
                tree = node("outer", tree.args[0], factor)
            else:
                tree = self.products.side_by_side(tree, factor)
            self.bounded(tree)
        return tree

    def starts_factor(self) -> bool:
        letter = self.peek()
        if letter in ("|", "‖"):
            return self._open[-1] not in (letter, "||")
        if letter == "\\":
            starts = not self.sees("\\\\", "\\end")
        else:
            starts = letter.isalnum() or (letter != "" and letter in "([{√∂⟨⌊⌈")
        return starts and not self.keyword() and not self._next_entry()

    def _next_entry(self) -> bool:
        """In [a b; c -d], a space may separate entries."""
        if self._open[-1] != "[" or not self.spaced() or self.sees("+ ", "- "):
            return False
        return self.other_way("space", conventional=True)

    def sees_function(self) -> bool:
        start = self.at
        self.take("\\")
        meaning, declared = self.word()
        self.at = start
        return bool(meaning) and not declared and meaning not in ("e", "pi", "π")

    def signed(self) -> Node:
        negative = False
        while sign := self.take("+", "-"):
            negative ^= sign == "-"
        tree = self.power()
        return -tree if negative else tree

    def power(self) -> Node:
        self._nesting += 1
        if self._nesting > MAX_NESTING:
            raise LimitError(f"Brackets and powers may be nested {MAX_NESTING} deep.")
        try:
            tree = self._atom()
            while (longer := self._suffix(tree)) is not None:
                tree = self.bounded(longer)
            return tree
        finally:
            self._nesting -= 1

    def _suffix(self, tree: Node) -> Node | None:
        if self.match(r"[_^](?:\{\+\}|\+(?![\w(]))"):
            return node("relu", tree)
        if sign := self.take("^^", "^", ".^"):
            return self._raised(tree, on_paper=sign == "^")
        if self.sees("_"):
            return notation.subscript(self, tree)
        if self.sees("[") and not self.spaced() and self.products.shape(tree):
            return notation.index(self, tree)
        if self.sees("'", "⊤") and self.products.rank(tree):
            self.at += 1
            return self.products.transposed(tree)
        if found := self.match(r"\.([A-Za-z]+)"):
            return calls.method(self, tree, found[1])
        if self.take("°"):
            return node("radians", tree)
        if self.match(r"!(?!=)"):
            return node("factorial", tree)
        on_number = tree.op == "number" and not self.spaced()
        if self.match(r"%(?![\d(])" if on_number else r"%(?!\s*[\w(])"):
            return tree / number(100)
        return None

    def _raised(self, base: Node, *, on_paper: bool) -> Node:
        is_array = self.products.rank(base) > 0
        letter = "[T⊤]" if is_array or "T" not in self.names else "⊤"
        letter = "(?:[T⊤]|t(?![a-z]))" if is_array and "t" not in self.names else letter
        if self.match(rf"\{{\s*{letter}\s*\}}|{letter}"):
            return self.products.transposed(base)
        if is_array and self.match(rf"\{{\s*-\s*{letter}\s*\}}|-{letter}"):
            return node("transpose", node("inv", base))
        if is_array and on_paper and (example := notation.superscript(self, base)):
            return example
        bracketed = self.sees("{", "(")
        exponent = self.group() if self.sees("{") else self.signed()
        if not bracketed and self.text[self.at - 1].isalnum() and self.peek().isalpha():
            usual = base.op != "e" and exponent.op == "number"
            if self.starts_factor() and self.other_way("^", conventional=usual):
                while self.starts_factor() and not self.spaced():
                    exponent = self.bounded(self.products.side_by_side(exponent, self.power()))
        runs_on = base.op == "e" and not bracketed and self.sees("/") and not self.spaced()
        if runs_on and self.other_way("^/", conventional=True):
            self.take("/")
            exponent = exponent / self.signed()
        is_entry = base.op == "subscript" and self.products.is_square(base.args[0]) and not is_array
        if (
            on_paper
            and is_entry
            and exponent is -ONE
            and self.other_way("entry", conventional=True)
        ):
            return base.with_arg(0, node("inv", base.args[0]))
        if on_paper and is_array and self.products.is_square(base):
            inverse = exponent.op == "neg"
            times = (exponent.args[0] if inverse else exponent).text
            usual = not (self.strict and base.op == "name")
            if exponent is -ONE or (
                times in tuple("23456789") and self.other_way("square", conventional=usual)
            ):
                return reduce(
                    operator.matmul, [node("inv", base) if inverse else base] * int(times)
                )
        return base**exponent

    def group(self) -> Node:
        """A LaTeX argument: braces, or one digit, or one name."""
        if self.take("{"):
            tree = self.inside("{", self.expression)
            self.expect("}")
            return tree
        digit = self.match("[0-9]")
        return number(digit[0]) if digit else self._atom()

    def _atom(self) -> Node:
        if digits := self.number():
            return self._number(digits)
        if self.take(ONES):
            # A subscript is a condition; or a length, which broadcasting finds anyway.
            below = self.group() if self.take("_") else ALL_ONES
            return below if below.op in (*_COMPARISONS.values(), "and") else ALL_ONES
        if opening := self.take(*_CLOSING):
            return self.inside(opening, lambda: self._bracket(_CLOSING[opening]))
        if (special := notation.paper_atom(self)) is not None:
            return special
        module = self.match(r"(?:(?:np|numpy|jnp|torch|math|scipy|special|linalg)\.)+")
        return calls.from_module(self) if module else self._word()

    def _number(self, digits: str) -> Node:
        if digits == "1" and self.take("_"):
            return self.group()  # an indicator, 1_{i=j}
        letter = digits.strip("0123456789.+-")
        if letter in self.names and self.other_way("exponent", conventional=False):
            self.at -= len(digits) - digits.index(letter)  # 2E-3, where E is declared
            return number(digits.partition(letter)[0])
        mixed = re.match(r"\\frac(\{\d+\}\{\d+\}|\d\d)", self.text[self.at : self.at + 40])
        if mixed and self.other_way("mixed", conventional=False):
            return number(digits) + self._atom()
        if digits.isdigit():
            digits += self._after_comma(digits)
        if self.text[self.at : self.at + 1] == "." and self.text[self.at + 1 :][:1].isdigit():
            self.fail("This number has two decimal points")
        return number(digits)

    def _after_comma(self, digits: str) -> str:
        """The rest of 0,5 or 1,000, unless the comma separates two numbers."""
        after = re.match(r",([0-9]+)(\.[0-9])?", self.text[self.at : self.at + 2 * MAX_DIGITS])
        grouped = bool(after and len(after[1]) == 3 and len(digits) < 4 and digits[0] != "0")
        if not after or (after[2] and not grouped):
            return ""
        if len(self._open) > 1 and not self.other_way("comma", conventional=True):
            return ""
        self.at += 1
        if after[2] or (grouped and self.other_way("thousands", conventional=False)):
            return self.number()
        return "." + self.number().replace(".", "")

    def _bracket(self, closing: str) -> Node:
        rows: list[list[Node]] = [[]]
        listed, nested = False, self.sees("[")
        while not (listed and self.sees(closing)):
            rows[-1].append(self.expression())
            if self.take(";"):
                rows.append([])
            elif not self.take(",") and not (
                self.peek() not in ("", *")]}") and self._next_entry()
            ):
                break
            listed = True
        self.expect(closing)
        if listed:
            return notation.matrix(rows) if len(rows) > 1 else node("list", *rows[0])
        # [[a, b]] is a matrix of one row, where [p - y] is only a bracket.
        only = rows[0][0]
        return node("list", only) if closing == "]" and nested and only.op == "list" else only

    def _word(self) -> Node:
        start = self.at
        command = self.take("\\")
        if (derivative := notation.leibniz(self)) is not None:
            return derivative
        if (entry := notation.numbered_name(self)) is not None:
            return entry
        meaning, declared = self.word()
        if not meaning or (command and self.text[self.at : self.at + 1].isalpha()):
            self.at = start + len(command)
            self.unknown()
        if (
            meaning == "pi"
            and not declared
            and "i" in self.positions
            and "p" in self.names
            and not command
        ):
            meaning, declared, self.at = "p", True, start + 1
        if declared:
            return notation.run_on_subscript(self, name(meaning))
        if meaning == "I":
            return notation.identity(self) or IDENTITY
        if meaning in ("e", "pi", "π"):
            return node("e" if meaning == "e" else "pi")
        return calls.call(self, meaning, command=bool(command))
