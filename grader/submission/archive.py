"""Zip files, read in place. Nothing is ever unpacked onto the disk."""

import contextlib
import io
import os
import re
import stat
import zipfile
import zlib
from functools import lru_cache, partial

from grader.submission.code import UnreadableError
from grader.submission.folders import MAX_FILE_BYTES, Files, is_clutter

MAX_MEMBERS = 500_000
MAX_TOTAL_BYTES = 20_000_000_000
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)
_UTF8_NAMES = 0x800


def members(archive: zipfile.ZipFile, label: str) -> dict[str, str]:
    """From each file's tidy path to its name in the archive."""
    infos = archive.infolist()
    if len(infos) > MAX_MEMBERS or sum(info.file_size for info in infos) > MAX_TOTAL_BYTES:
        raise UnreadableError(
            f"{label} is refused: it holds over {MAX_MEMBERS:,} files or {MAX_TOTAL_BYTES:,} bytes."
        )
    found: dict[str, str] = {}
    for info in infos:
        parts = [
            part for part in _name(info).replace("\\", "/").split("/") if part not in ("", ".")
        ]
        path = "/".join(parts)
        if ".." in parts or re.match(r"[/\\]|[A-Za-z]:[/\\]", info.filename):
            raise UnreadableError(f"{label} is refused: the path {info.filename} leads outside it.")
        if stat.S_ISLNK(info.external_attr >> 16):
            raise UnreadableError(f"{label} is refused: {path} is a link.")
        if path in found:
            raise UnreadableError(f"{label} is refused: it holds {path} twice.")
        if parts and not info.is_dir() and not any(map(is_clutter, parts)):
            found[path] = info.filename
    return found


def _name(info: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without the flag that says so."""
    if info.flag_bits & _UTF8_NAMES or info.filename.isascii():
        return info.filename
    as_utf8 = info.filename.encode("cp437", "replace").decode(errors="replace")
    return info.filename if "\ufffd" in as_utf8 else as_utf8


def _open(source: str | io.BytesIO, label: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source)
    except _DAMAGE as error:
        raise UnreadableError(f"{label} is not a readable zip file: {error}.") from None


def _read(archive: zipfile.ZipFile, member: str) -> bytes:
    if archive.getinfo(member).file_size > MAX_FILE_BYTES:
        raise UnreadableError(f"{member} is over {MAX_FILE_BYTES:,} bytes.")
    try:
        with archive.open(member) as file:
            return file.read(MAX_FILE_BYTES)
    except _DAMAGE as error:
        raise UnreadableError(f"{member} cannot be read from its zip file: {error}.") from None


def list_archive(path: str) -> dict[str, str]:
    with _open(path, path) as archive:
        return members(archive, path)


@lru_cache(maxsize=1)
def _opened(path: str, process: int) -> zipfile.ZipFile:
    """One for each process: forked ones would share a position in the file."""
    return _open(path, path)


def read_member(path: str, member: str) -> bytes:
    return _read(_opened(path, os.getpid()), member)


def with_zips_opened(files: Files) -> Files:
    """A student's own zip becomes a folder, unless it is refused or is inside another."""
    opened = dict(files)
    for path in (path for path in files if path.lower().endswith(".zip")):
        with contextlib.suppress(UnreadableError):
            archive = _open(io.BytesIO(files[path]()), path)
            listed = members(archive, path).items()
            opened |= {
                f"{path}/{inner}": partial(_read, archive, member) for inner, member in listed
            }
            del opened[path]
    return opened
