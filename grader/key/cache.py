"""An exercise's key, from the cache when nothing that it depends on has changed."""

import contextlib
from pathlib import Path
from typing import Any

import msgspec

from grader.exercise.course import Course
from grader.files import digest, grader_fingerprint, recall, remember
from grader.key.types import Key
from grader.maths.tree import Node, flatten, unflatten
from grader.packing import pack_numpy, unpack_array


def load_key(course: Course, path: Path) -> Key:
    data = path.read_bytes()
    own = digest(data, course.settings_data)
    label, stamp = f"key {path}", digest(own, grader_fingerprint())
    if stored := recall(label, stamp):
        key = decode_key(stored)
        with contextlib.suppress(OSError):  # building again will say which file has gone
            if key.hash == _hash(own, key):
                return key
    from grader.key.build import build_key

    key = build_key(course, path, data)
    key.hash = _hash(own, key)
    remember(label, stamp, encode_key(key))
    return key


def _hash(own: str, key: Key) -> str:
    folder, named = Path(key.exercise.path).parent, key.exercise.files + key.exercise.checker_files
    return digest(own, *((folder / file).read_bytes() for file in named))


def encode_key(key: Key) -> bytes:
    return msgspec.msgpack.encode(key, enc_hook=_encode)


def decode_key(data: bytes) -> Key:
    return msgspec.msgpack.decode(
        data, type=Key, dec_hook=lambda _, flat: unflatten(flat), ext_hook=unpack_array
    )


def _encode(value: Any) -> Any:
    return flatten(value) if isinstance(value, Node) else pack_numpy(value)
