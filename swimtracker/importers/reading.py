"""A drop or a paste: the good creatures load, and the rest is listed."""

import os
import stat
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from swimtracker.errors import UserError
from swimtracker.importers import Progress, detect, limits
from swimtracker.importers.entries import PendingCreature, UnfinishedText
from swimtracker.importers.found import ImportResult, RefusedText
from swimtracker.importers.games import importers

PASTED = "Pasted text"
# In a folder, anything else is passed over: a vault has pictures, a saved page has its scripts.
_ENDINGS = {
    ".txt", ".text", ".md", ".markdown", ".html", ".htm", ".xhtml", ".xml", ".csv", ".tsv", ".xlsx", ".xlsm",
    ".toml", ".json",
}  # fmt: skip


def read_paths(
    paths: Iterable[str | os.PathLike[str]], rules: str | None, progress: Progress | None
) -> ImportResult:
    result = ImportResult()
    files: dict[Path, int] = {}
    for path in map(Path, paths):
        try:
            found = dict(_files(path))
            if not found:
                raise UserError("This folder holds no creature files.")
            files |= found
        except (UserError, OSError) as error:
            result.problems.append(f"{_name(path)}: {_reason(error)}")
    total, done = sum(files.values()), 0
    if len(files) > limits.FILES or total > limits.DROP_BYTES:
        return ImportResult(problems=[str(_too_much())])
    for file, size in files.items():
        report = _overall_progress(progress, done, size, total)
        _collect(result, _name(file), partial(_read_file, file, rules), report)
        done += size
    return result


def is_quick(paths: Iterable[str | os.PathLike[str]]) -> bool:
    total = 0
    for path in map(Path, paths):
        if not path.is_file() or (total := total + path.stat().st_size) > limits.QUICK_BYTES:
            return False
        with (
            suppress(OSError, zipfile.BadZipFile, ValueError, NotImplementedError),
            zipfile.ZipFile(path) as archive,
        ):
            # A workbook may be a thousand times as large inside, and slow for its size.
            total += 2 * sum(member.file_size for member in archive.infolist())
    return total <= limits.QUICK_BYTES


def read_paste(text: str, html: str | None, rules: str | None, progress: Progress | None) -> ImportResult:
    def read_markup() -> list[PendingCreature]:
        limits.check_size(len(html or ""), limits.FILE_BYTES, "It")
        return detect.read_html(html or "", PASTED, rules)

    def read_text() -> list[PendingCreature]:
        limits.check_size(len(text), limits.FILE_BYTES, "It")
        return detect.read_text(text, PASTED, rules)

    # The text and the HTML should say the same, but either may have lost its line breaks.
    results = []
    size = len(text) or len(html or "")
    for read in [read_text] * bool(text.strip() or not html) + [read_markup] * bool(html):
        results.append(result := ImportResult())
        _collect(result, PASTED, read, _overall_progress(progress, 0, size, size))
        if result.creatures and not result.problems and not any(found.assumed for found in result.creatures):
            break
    return max(
        results,
        key=lambda result: (len(result.creatures), -sum(len(each.assumed) for each in result.creatures)),
    )


def _collect(
    result: ImportResult,
    source: str,
    split: Callable[[], list[PendingCreature]],
    report: Callable[[float], None],
) -> None:
    report(0)
    try:
        creatures = split()
    except (UserError, OSError) as error:
        creatures = []
        _keep_text(result, source, error)
        result.problems.append(f"{source}: {_reason(error).removeprefix(f'{source}: ')}")
    for index, read in enumerate(creatures):
        report(index / len(creatures))
        try:
            result.creatures.append(read())
        except UserError as error:
            result.problems.append(f"{source}: {error}")
            _keep_text(result, source, error)
    report(1)


def _keep_text(result: ImportResult, source: str, error: Exception) -> None:
    if isinstance(error, UnfinishedText) and error.text.strip() and not result.refused:
        result.refused = RefusedText(source, error.text[: limits.CREATURE_CHARS])


def _overall_progress(
    progress: Progress | None, before: int, size: int, total: int
) -> Callable[[float], None]:
    """Turns how far along one file is into how far along the whole drop is."""
    return lambda fraction: progress(before + int(size * fraction), total) if progress else None


def _reason(error: Exception) -> str:
    return f"It can't be read: {error.strerror}." if isinstance(error, OSError) else str(error)


def _read_file(file: Path, rules: str | None) -> list[PendingCreature]:
    status = file.stat()
    if not stat.S_ISREG(status.st_mode):
        raise UserError("This isn't an ordinary file.")
    limits.check_size(status.st_size, limits.FILE_BYTES, "It")
    return detect.read_bytes(file.read_bytes(), _name(file), rules)


def _files(path: Path) -> Iterator[tuple[Path, int]]:
    """Each file, and its weight in the progress bar."""
    for count, file in enumerate(_walk(path, 0) if path.is_dir() else [path]):
        if count >= limits.FILES:
            raise _too_much()
        size = file.stat().st_size if file.exists() else 0
        yield file, size if 0 < size <= limits.FILE_BYTES else 1  # those are refused at once


def _walk(folder: Path, depth: int) -> Iterator[Path]:
    if depth > limits.FOLDER_DEPTH:
        raise UserError(f"Its folders are nested deeper than the limit of {limits.FOLDER_DEPTH}.")
    endings = _ENDINGS.union(*(game.file_endings for game in importers()))
    for path in sorted(folder.iterdir(), key=lambda path: path.name.casefold()):
        if path.name.startswith((".", "~$")):  # hidden, or Excel's lock file
            continue
        if path.is_dir():
            if not path.is_symlink():
                yield from _walk(path, depth + 1)
        elif path.suffix.lower() in endings:
            yield path


def _too_much() -> UserError:
    megabytes = limits.DROP_BYTES // limits.MEGABYTE
    return UserError(f"One drop may hold {limits.FILES:,} files and {megabytes:,} MB. Drop fewer at a time.")


def _name(path: Path) -> str:
    """On Linux a file's name may hold bytes that aren't text."""
    return (path.name or str(path)).encode(errors="replace").decode()
