"""Writing a file whole or not at all, and naming one so that every system accepts it."""

import errno
import os
import re
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from swimtracker.errors import UserError

_DRAFT = re.compile(r"\.swimtracker-[0-9a-f]{12}\.tmp")
_ABANDONED_SECONDS = 60
_RENAME_WAITS = (0.02, 0.1, 0.3) if sys.platform == "win32" else ()
_FORBIDDEN = re.compile(r'[\\/:*?"<>|\x00-\x1f\ud800-\udfff]')
_WINDOWS_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(COM|LPT)[0-9¹²³]) *(\.|$)", re.IGNORECASE)
_MAX_STEM_LETTERS = 50  # of up to 4 bytes each, where a name may have 255


def write_whole(path: Path, contents: bytes, *, replace: bool = True) -> None:
    """Every file that we write goes through here. After an error or a kill, the old file is unchanged.

    Without `replace`, a file that is already there is a FileExistsError. Any other trouble is a UserError.
    """
    try:
        if not replace and os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
        if path.exists() and not path.is_file():  # a pipe or a device must not be renamed over
            path.write_bytes(contents)
        else:
            _replace(resolved(path), contents)
    except FileExistsError:
        raise
    except OSError as error:
        cause = error.strerror
        if isinstance(error, PermissionError):
            cause = "it or its folder is read-only, or another program has it open"
        raise UserError(f"{path} can't be written: {cause}.", code="cannot-write") from error


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(
            f"The folder {folder} can't be made: {error.strerror}.", code="cannot-write"
        ) from error


def names_beside(path: Path, label: str) -> Iterator[Path]:
    """`name (label).suffix`, `name (label, 2).suffix`, and so on without end."""
    yield path.with_stem(f"{path.stem} ({label})")
    for number in count(2):
        yield path.with_stem(f"{path.stem} ({label}, {number})")


def keep_beside(path: Path, label: str, contents: bytes) -> Path:
    """Writes `name (label).suffix` next to `path`, unless that is there already. Replaces nothing."""
    names = names_beside(path, label)
    while os.path.lexists(copy := next(names)):
        with suppress(OSError):
            if copy.is_file() and copy.read_bytes() == contents:
                return copy
    write_whole(copy, contents, replace=False)
    with suppress(OSError):
        shutil.copymode(path, copy)
    return copy


def file_stem(title: str) -> str:
    """A title as the start of a file's name, valid on Windows, macOS and Linux."""
    stem = " ".join(_FORBIDDEN.sub(" ", title).split())[:_MAX_STEM_LETTERS].strip(" .")
    return f"Encounter {stem}".strip() if not stem or _WINDOWS_DEVICE.match(stem) else stem


def resolved(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises an error for a loop of links


def _replace(path: Path, contents: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):  # a rename would ignore that it is read-only
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    _remove_abandoned_drafts(path.parent)
    draft = path.with_name(f".swimtracker-{os.urandom(6).hex()}.tmp")
    try:
        _write_draft(draft, contents, path.stat().st_mode & 0o777 if path.exists() else None)
        _rename(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()
    with suppress(OSError):  # Windows can't open a folder, and some disks can't sync one
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def _write_draft(draft: Path, contents: bytes, mode: int | None) -> None:
    if sys.platform == "linux":
        # The draft has no name until it is complete, so a kill leaves nothing. FAT disks can't do this.
        with (
            suppress(OSError),
            os.fdopen(os.open(draft.parent, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb") as file,
        ):
            _fill(file, contents, mode)
            # Any `src_dir_fd` makes Python follow the link in /proc, and not link to the link itself.
            os.link(f"/proc/self/fd/{file.fileno()}", draft, src_dir_fd=file.fileno())
            return
    with draft.open("xb") as named:
        _fill(named, contents, mode)


def _fill(file: BinaryIO, contents: bytes, mode: int | None) -> None:
    if sys.platform != "win32" and mode is not None:
        with suppress(OSError):  # a private file stays private, on a disk that has permissions
            os.fchmod(file.fileno(), mode)
    file.write(contents)
    file.flush()
    _sync(file.fileno())


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's cache
        import fcntl

        with suppress(OSError):  # network disks refuse it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _rename(draft: Path, path: Path) -> None:
    """Windows can't rename over an open file, and virus scanners open every new one for a moment."""
    for wait in _RENAME_WAITS:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(wait)
    draft.replace(path)


def _remove_abandoned_drafts(folder: Path) -> None:
    with suppress(OSError), os.scandir(folder) as files:
        for file in files:
            with suppress(OSError):
                if _DRAFT.fullmatch(file.name) and time.time() - file.stat().st_mtime > _ABANDONED_SECONDS:
                    Path(file).unlink()
