"""A whole class: a folder for each student, or a Canvas or Moodle download, zipped or not."""

import re
import unicodedata
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader.errors import GraderError
from grader.submission.archive import list_archive, read_member, with_zips_opened
from grader.submission.code import UnreadableError
from grader.submission.folders import Files, as_text, folder_files, listing, read_limited

_CANVAS = re.compile(
    r"([^/]*?)(?:_LATE)?_(\d+)_(?:(\d+)_|(?=(?:text|link)\.html$))([^/]+)", re.IGNORECASE
)
_MOODLE = re.compile(r"([^/]*)_(\d+)_assignsubmission_[a-z]+_?/?(.*)")


class HandIn(NamedTuple):
    """One student's files, as little more than names, so that a whole class fits in memory."""

    label: str
    # The platform, and its name and id for the student.
    platform: str
    name: str
    identity: str
    # The download, and from each relative path to a member of it or a path below it.
    source: str
    paths: dict[str, str]

    def files(self) -> Files:
        if Path(self.source).is_file():
            return with_zips_opened(
                {p: partial(read_member, self.source, m) for p, m in self.paths.items()}
            )
        files: dict[str, Callable[[], bytes]] = {}
        for path, below in self.paths.items():
            full = f"{self.source}/{below}"
            files |= (
                {path: partial(read_limited, full)}
                if path[-1:] not in ("", "/")
                else folder_files(full, path)
            )
        return with_zips_opened(files)


def read_download(source: Path, exercises: Collection[str]) -> tuple[list[HandIn], list[str]]:
    """The hand-ins, and notices of what belongs to nobody."""
    try:
        paths = _top_level(source) if source.is_dir() else list_archive(str(source))
    except UnreadableError as error:
        raise GraderError(str(error)) from None
    tops = {path.partition("/")[0] for path in paths}
    if len(tops) == 1 and (inner := _unwrapped(source, paths, tops.pop(), exercises)):
        paths = inner
    hand_ins: dict[tuple[str, str], HandIn] = {}
    uploads: dict[tuple[str, str], int] = {}
    notices = []
    for raw, member in paths.items():
        path = unicodedata.normalize("NFC", as_text(raw))
        if found := _MOODLE.fullmatch(path):
            platform, name, identity, inner_path = "moodle", *found.groups()
        elif "/" in path:
            identity, _, inner_path = path.partition("/")
            platform, name = "", identity
        elif found := _CANVAS.fullmatch(path):
            platform, name, identity = "canvas", found[1], found[2]
            inner_path = _as_uploaded(found[4], exercises)
            # Attachment ids grow, so Canvas does say which upload is the later one.
            upload = int(found[3] or 0)
            if uploads.setdefault((identity, inner_path), upload) > upload:
                continue
            uploads[identity, inner_path] = upload
        else:
            notices.append(f"{path} belongs to no student, and was not graded.")
            continue
        label = f"{name}_{identity}" if platform else identity
        hand_in = hand_ins.setdefault(
            (platform, identity), HandIn(label, platform, name, identity, str(source), {})
        )
        if platform != "canvas" and inner_path in hand_in.paths:
            inner_path = f"{len(hand_in.paths)}/{inner_path}"
        hand_in.paths[inner_path] = member
    if not hand_ins:
        raise GraderError(
            f"{source} holds no submissions. Give a folder or zip with a subfolder for each "
            "student, or a Canvas or Moodle download."
        )
    return list(hand_ins.values()), notices


def _top_level(folder: Path, below: str = "") -> dict[str, str]:
    """A subfolder's path ends in /, and is listed only when its student is graded."""
    return {
        f"{entry.name}/" if entry.is_dir() else entry.name: below + entry.name
        for entry in listing(folder / below)
        if not entry.is_symlink() and (entry.is_dir() or entry.is_file())
    }


def _unwrapped(
    source: Path, paths: dict[str, str], top: str, exercises: Collection[str]
) -> dict[str, str]:
    """What is inside the only folder, if that holds a class and is not one student's."""
    if _MOODLE.fullmatch(top) or top in paths:
        return {}
    if source.is_dir():
        inner = _top_level(source, f"{top}/")
    else:
        inner = {path.partition("/")[2]: member for path, member in paths.items()}
    if any(_MOODLE.fullmatch(path) or _CANVAS.fullmatch(path) for path in inner):
        return inner
    folders = {path.partition("/")[0].lower() for path in inner if "/" in path}
    lowered = tuple(each.lower() for each in exercises)
    is_work = any(path.lower().startswith(lowered) for path in inner)
    return inner if len(folders) > 1 and not is_work else {}


def _as_uploaded(file: str, exercises: Collection[str]) -> str:
    """Canvas adds -1, -2 and so on to a name that is uploaded again."""
    stem, dot, suffix = file.partition(".")
    return file if stem in exercises else re.sub(r"-\d{1,2}$", "", stem) + dot + suffix
