"""What parent and child say to each other: typed, size-capped messages of plain values."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.msgpack import Ext

from grader.packing import pack, unpack_array

MAX_MESSAGE = 32_000_000
MAX_NESTING = 12
TUPLE, HANDLE, CALLBACK = 2, 3, 4


class Message(msgspec.Struct, array_like=True, tag=True):
    pass


class Limits(msgspec.Struct, array_like=True):
    seconds: float
    megabytes: float


class Load(Message):
    module: str
    cells: list[tuple[str, str]]
    files: dict[str, bytes]
    limits: Limits
    # Top-level statements that killed an earlier child.
    skip: list[int]


class Run(Message):
    """Call a function once for each packed list of arguments."""

    # A name in the student's module, or the number of an object that the child keeps.
    target: str | int
    calls: bytes
    limits: Limits
    # With this, read or call that attribute of the target.
    attribute: str = ""
    keywords: dict[str, Any] = {}
    # Keep what is not plain data in the child, and return a handle to it.
    keep: bool = False
    # Functions to replace, for this run, with calls back to the parent.
    borrowed: list[str] = []


class Reply(Message):
    value: Any
    error: str = ""


class Failure(msgspec.Struct, array_like=True):
    # The exception's class, or "time", "memory" or "crash".
    kind: str
    message: str
    # The student's own frames, outermost first: where, and the line's text.
    frames: list[tuple[str, str]] = []


class Confined(Message):
    """Sent before any student code runs, so it can be believed."""

    level: str
    error: str = ""


class Starting(Message):
    statement: int
    where: str


class Loaded(Message):
    # Each statement that failed, with the names that it would have defined.
    failures: list[tuple[Failure, list[str]]]
    places: dict[str, str]
    stubs: list[str]


class Outcome(msgspec.Struct, array_like=True):
    value: Any = None
    failure: Failure | None = None
    # Arguments that the call altered, by position.
    changed: dict[int, Any] = {}
    printed: str = ""


class Ran(Message):
    outcomes: list[Outcome]


class CallBack(Message):
    function: str
    arguments: list[Any]
    keywords: dict[str, Any]


class Handle(msgspec.Struct, frozen=True):
    """An object that stayed in the child."""

    number: int
    description: str


class BrokenError(Exception):
    """The other side has gone, or has stopped making sense."""


def tagged(code: int, content: Any) -> Ext:
    return Ext(code, pack(content))


def decoder(kind: Any, special: Callable[[int, Any], Any]) -> Callable[[bytes], Any]:
    """`special` turns a handle's or a callback's content into whatever stands for it here."""

    depth = 0

    def hook(code: int, data: memoryview) -> Any:
        if code not in (TUPLE, HANDLE, CALLBACK):
            return unpack_array(code, data)
        nonlocal depth
        depth += 1
        try:
            if depth > MAX_NESTING:
                raise ValueError("tuples are nested too deeply")
            content = plain(data)
        finally:
            depth -= 1
        return tuple(content) if code == TUPLE else special(code, content)

    plain = msgspec.msgpack.Decoder(ext_hook=hook).decode
    return msgspec.msgpack.Decoder(kind, ext_hook=hook).decode


class Channel:
    """Messages over a stream, each after its length."""

    def __init__(self, read: Callable[[int], bytes], write: Callable[[bytes], object]) -> None:
        self._read, self._write = read, write

    def send(self, message: Message) -> None:
        data = pack(message)
        try:
            self._write(len(data).to_bytes(4, "little") + data)
        except OSError as error:
            raise BrokenError from error

    def receive(self, decode: Callable[[bytes], Any]) -> Any:
        try:
            length = int.from_bytes(self._exactly(4), "little")
            if length > MAX_MESSAGE:
                raise BrokenError
            return decode(self._exactly(length))
        except (OSError, ValueError, TypeError, RecursionError, msgspec.DecodeError) as error:
            raise BrokenError from error

    def _exactly(self, count: int) -> bytes:
        pieces = []
        while count:
            pieces.append(self._read(min(count, 1 << 18)))
            if not pieces[-1]:
                raise BrokenError
            count -= len(pieces[-1])
        return b"".join(pieces)
