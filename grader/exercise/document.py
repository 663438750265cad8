"""YAML into the schema's types. Scalars are read as text, so `010` and `no` mean what they say."""

import contextlib
import re
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

import msgspec
import yaml
from msgspec import inspect as types

from grader.errors import did_you_mean
from grader.exercise.problems import Place, Problems
from grader.exercise.schema import FORMAT, KINDS_OF_KEY, Kind, StepKeys

MAX_BYTES = 2_000_000
MAX_NESTING = 20
MAX_VALUES = 500_000
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_QUOTE = "If a value holds : # , [ { or *, or starts with one, put it in single quotes."
_SYNONYMS = {
    "checker": "python", "sigfigs": "figures", "question": "prompt", "type": "kind", "name": "id",
    "solution": "answer", "description": "intro", "args": "arguments", "marks": "points",
}  # fmt: skip
T = TypeVar("T")


class _MisfitError(Exception):
    """A value has been reported, and is to be left out."""


def read_document(data: bytes, schema: type[T], problems: Problems) -> T:
    """As much as fits the schema; the rest is in `problems`. Raises if nothing fits."""
    try:
        document: T = _Reader(problems).read(compose(data, problems), types.type_info(schema), ())
    except _MisfitError:
        problems.raise_any()
        raise
    return document


def compose(data: bytes, problems: Problems) -> Any:
    try:
        if len(data) > MAX_BYTES:
            raise yaml.YAMLError(f"The file is over {MAX_BYTES:,} bytes. Move data to `files`.")
        depth = 0
        for event in yaml.parse(data, _LOADER):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_NESTING:
                raise yaml.YAMLError(f"Lists and mappings may be nested {MAX_NESTING} deep.")
        return yaml.compose(data, _LOADER) or yaml.MappingNode("", [])
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        line = mark.line + 1 if mark else 1
        text = b"".join(data.splitlines()[line - 1 : line])
        fix = _QUOTE
        if re.match(rb" *\t|.*\xc2\xa0", text) or b":\xc2\xa0" in data:
            fix = "Use plain spaces, not tabs or non-breaking spaces."
        problems.add(line, f"This is not valid YAML: {error.problem}. {fix}")
    except yaml.reader.ReaderError as error:
        line = data[: error.position].count(b"\n") + 1
        problems.add(line, "This is not UTF-8 text. Save the file as UTF-8.")
    except yaml.YAMLError as error:
        problems.add(1, str(error))
    raise _MisfitError


class _Reader:
    def __init__(self, problems: Problems) -> None:
        self.problems = problems
        self.values = 0

    def _misfit(self, place: Place, message: str) -> _MisfitError:
        self.problems.add(place, message)
        return _MisfitError()

    def _count(self, depth: int) -> None:
        self.values += 1
        if self.values > MAX_VALUES or depth > MAX_NESTING:
            self.problems.add(1, "The file's aliases (*name) repeat too much. Write them out.")
            self.problems.raise_any()

    def read(self, node: Any, wanted: Any, place: Place) -> Any:
        self._count(len(place))
        key = next((part for part in reversed(place) if isinstance(part, str)), "The file")
        union = wanted.types if isinstance(wanted, types.UnionType) else (wanted,)
        options = [each for each in union if not isinstance(each, types.NoneType)]
        for option in options:
            plain = option.type if isinstance(option, types.Metadata) else option
            if isinstance(node, yaml.MappingNode):
                if isinstance(plain, types.StructType):
                    return self._struct(node, plain, place)
                if isinstance(plain, types.DictType):
                    return self._each(self._entries(node, place), plain.value_type, place)
            elif isinstance(node, yaml.SequenceNode):
                if isinstance(plain, types.ListType):
                    return self._list(node, plain, place, key)
                if getattr(option, "extra", None):
                    return self._flow(node, place, len(place))
            elif place[-1:] == ("hints",):
                return [self._scalar(node.value, types.StrType(), place, key)]
            elif not isinstance(plain, types.StructType | types.DictType | types.ListType):
                return self._scalar(node.value, plain, place, key)
        expected = " or ".join(dict.fromkeys(map(_describe, options)))
        fix = f" {_QUOTE}" if expected.startswith("text") else ""
        raise self._misfit(place, f"{key} must be {expected}.{fix}")

    def _entries(self, node: Any, place: Place) -> dict[str, Any]:
        entries = {}
        for key, value in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                self.problems.add(line, f"A key must be a word. {_QUOTE}")
            elif (word := key.value.strip()) in entries:
                self.problems.add(line, f"{word} is given twice. Remove or rename one.")
            else:
                entries[word] = value
                self.problems.lines[(*place, word)] = line
        return entries

    def _each(self, nodes: dict[Any, Any], wanted: Any, place: Place) -> dict[Any, Any]:
        values = {}
        for key, node in nodes.items():
            try:
                values[key] = self.read(node, wanted, (*place, key))
            except _MisfitError:
                continue
        return values

    def _list(self, node: Any, wanted: types.ListType, place: Place, key: str) -> list[Any]:
        if wanted.min_length and len(node.value) != wanted.min_length:
            raise self._misfit(place, f"{key} must be two values: [lowest, highest].")
        values: list[Any] = []
        for item in node.value:
            self.problems.lines[(*place, len(values))] = item.start_mark.line + 1
            values += self._each({len(values): item}, wanted.item_type, place).values()
        if len(values) < (wanted.min_length or 0):
            raise _MisfitError
        return values

    def _struct(self, node: Any, wanted: types.StructType, place: Place) -> Any:
        fields = {field.encode_name: field for field in wanted.fields}
        entries = self._entries(node, place)
        values: dict[str, Any] = {}
        version = getattr(entries.get("format"), "value", "")
        if "format" in fields and version not in ("", str(FORMAT)):
            raise self._misfit(
                ("format",), f"This stepgrade reads format {FORMAT} only. Upgrade stepgrade."
            )
        kind = getattr(entries.get("kind"), "value", None) if wanted.cls is StepKeys else None
        for key, value in entries.items():
            kinds = KINDS_OF_KEY.get(key) if kind in get_args(Kind) else None
            if key not in fields:
                meant = _SYNONYMS.get(key.lower(), key)
                fix = did_you_mean(meant, fields) or f" The keys here are {', '.join(fields)}."
                cut_at_comma = node.flow_style and value.value == ""
                fix = (
                    " Inside { }, put a value that has a comma in quotes." if cut_at_comma else fix
                )
                self.problems.add((*place, key), f"Unknown key {key}.{fix}")
            elif kinds and kind not in kinds:
                message = f"{key} is for {' and '.join(kinds)} steps. Remove it, or change kind."
                self.problems.add((*place, key), message)
            else:
                with contextlib.suppress(_MisfitError):
                    values[fields[key].name] = self.read(value, fields[key].type, (*place, key))
        missing = [key for key, each in fields.items() if each.required and each.name not in values]
        for key in missing:
            if key not in entries:
                self.problems.add(place, f"{key} is missing. Add `{key}:` here.")
        # A missing title or prompt should not hide the errors in the rest.
        if set(missing) - {"title", "prompt", "text", "feedback"}:
            raise _MisfitError
        return wanted.cls(**values, **dict.fromkeys(missing, ""))

    def _flow(self, node: Any, place: Place, depth: int) -> str:
        """A YAML list, as the expression that it looks like."""
        self._count(depth)
        if isinstance(node, yaml.MappingNode):
            raise self._misfit(place, f"An expression cannot hold a mapping. {_QUOTE}")
        if isinstance(node, yaml.ScalarNode):
            return str(node.value)
        items = [self._flow(item, place, depth + 1) for item in node.value]
        return f"[{', '.join(items)}{',' * (len(items) == 1)}]"

    def _scalar(self, text: str, wanted: Any, place: Place, key: str) -> Any:
        word = text.strip()
        if isinstance(wanted, types.StrType):
            if re.search("[\a\b\f\v\r\x1b\0]|\t(?:imes|heta|op|ext|anh)", text):
                raise self._misfit(place, "Double quotes swallow a \\ here. Use single quotes.")
            return text.rstrip()
        if isinstance(wanted, types.BoolType) and word.lower() in _TRUTH:
            return _TRUTH[word.lower()]
        if isinstance(wanted, types.LiteralType) and word.lower() in wanted.values:
            return word.lower()
        if isinstance(wanted, types.IntType | types.FloatType):
            kind = int if isinstance(wanted, types.IntType) else float
            bounds = msgspec.Meta(**{each: getattr(wanted, each) for each in ("gt", "ge", "le")})
            with contextlib.suppress(ValueError, msgspec.ValidationError):
                value = msgspec.convert(kind(word.replace("−", "-")), Annotated[kind, bounds])
                if abs(value) < 1e300:
                    return value
        fix = did_you_mean(word, map(str, getattr(wanted, "values", ())))
        raise self._misfit(place, f"{key} must be {_describe(wanted)}, not {word[:40]!r}.{fix}")


def _describe(wanted: Any) -> str:
    if isinstance(wanted, types.Metadata):
        return _describe(wanted.type)
    if isinstance(wanted, types.LiteralType):
        return " or ".join(map(str, wanted.values))
    if isinstance(wanted, types.IntType | types.FloatType):
        what = "a whole number" if isinstance(wanted, types.IntType) else "a number"
        if wanted.gt is not None:
            return f"{what} above {wanted.gt}"
        return what if wanted.ge is None else f"{what} from {wanted.ge} to {wanted.le:g}"
    if isinstance(wanted, types.StructType):
        return f"a mapping with keys such as {', '.join(f.encode_name for f in wanted.fields[:3])}"
    kinds: dict[type, str] = {
        types.StrType: "text",
        types.BoolType: "true or false",
        types.ListType: "a list, such as [a, b]",
    }
    return kinds.get(type(wanted), "a mapping of `name: value`")


def json_schema(schema: type) -> dict[str, Any]:
    """For editors. Like the loader, it refuses a key on the wrong kind of step."""
    described = msgspec.json.schema(schema)
    _widen(described)
    if "StepKeys" in described["$defs"]:
        described["$defs"]["StepKeys"]["dependentSchemas"] = {
            key: {"properties": {"kind": {"enum": list(kinds)}}}
            for key, kinds in KINDS_OF_KEY.items()
        }
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **described}


def title_of(path: Path) -> str:
    """For a listing, without the cost of checking the rest."""
    try:
        entries = compose(path.read_bytes(), Problems(path)).value
        return next(str(value.value).strip() for key, value in entries if key.value == "title")
    except (_MisfitError, StopIteration, TypeError, ValueError, AttributeError):
        return "(this file has errors: run `grade verify`)"


def _widen(described: Any) -> None:
    """The loader reads a number or a list as the text that it looks like."""
    if isinstance(described, dict):
        if described.get("type") == "string" and "enum" not in described:
            described["type"] = ["string", "number", "array"]
        described = [each for key, each in described.items() if key != "propertyNames"]
    for each in described if isinstance(described, list) else ():
        _widen(each)
