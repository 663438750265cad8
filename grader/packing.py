"""Plain values and numpy arrays as bytes. Unpacking builds data and never runs code."""

from typing import Any

import msgspec
import numpy as np

ARRAY = 1
_DTYPES = frozenset("?bBhHiIlLqQefdFD")


def pack_array(array: Any) -> msgspec.msgpack.Ext:
    # Sized codes, because C's long is not the same everywhere.
    dtype = array.dtype.newbyteorder("<")
    parts = (dtype.str, array.shape, array.astype(dtype, copy=False).tobytes())
    return msgspec.msgpack.Ext(ARRAY, msgspec.msgpack.encode(parts))


def is_numeric(array: Any) -> bool:
    return array.dtype.char in _DTYPES


_PARTS = msgspec.msgpack.Decoder(tuple[str, tuple[int, ...], bytearray])
_KNOWN = {np.dtype(code).newbyteorder("<").str: np.dtype(code) for code in _DTYPES}


def unpack_array(code: int, data: memoryview) -> Any:
    dtype, shape, raw = _PARTS.decode(data)
    if code != ARRAY or dtype not in _KNOWN:
        raise ValueError("not an array of numbers")
    return np.frombuffer(raw, _KNOWN[dtype]).reshape(shape)


def pack_numpy(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else pack_array(value)


pack = msgspec.msgpack.Encoder(enc_hook=pack_numpy).encode
unpack = msgspec.msgpack.Decoder(ext_hook=unpack_array).decode
