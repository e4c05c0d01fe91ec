"""Finding the hand-ins in what a course site gives: files, a folder or a zip. Nothing is unpacked
onto the disk."""

import io
import os
import time
import zipfile
import zlib
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from playground.files.disk import read_bytes, refuse_if_too_large
from playground.lessons.handin import MOST_BYTES, SUFFIX
from playground.limits import InputError
from playground.names import first_few

MOST_HANDINS, MOST_FILES, MOST_READ = 2000, 20_000, 200_000_000
DEEPEST_ZIP = 2  # a student's own, inside the site's
MOST_NAMED = 20
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError)
Reader = Callable[[int], bytes]  # given the most bytes that there may be


class Submission(NamedTuple):
    file: str
    content: bytes
    trouble: str = ""  # if it could not be read
    changed: float = 0.0  # when its file was, in seconds


class Collection:
    def __init__(self, paths: Iterable[Path]) -> None:
        self.found: list[Submission] = []
        self.others: list[str] = []
        self._files = self._bytes = 0
        for path in paths:
            before = len(self.found)
            if path.is_dir():
                self._folder(path)
            elif path.suffix.lower() == ".zip":
                self._zip(path.name, partial(read_bytes, path), "", 1)
            else:
                self._handin(path.name, partial(read_bytes, path), _changed(path))
            if len(self.found) == before:
                raise InputError(f"{path.name} has no {SUFFIX} file in it. {self.remark}".rstrip())
        if len(self.found) == 1 and self.found[0].file.lower().endswith(".zip"):
            raise InputError(self.found[0].trouble)
        self.others = [name for name in self.others if not self._is_receipt(name)]

    def _is_receipt(self, name: str) -> bool:
        """Blackboard adds a text for each submission, and begins its files' names as that one's."""
        stem, files = name.removesuffix(".txt"), (*self.others, *(each.file for each in self.found))
        return stem != name and any(file.startswith(f"{stem}_") for file in files)

    @property
    def remark(self) -> str:
        """A sentence on what else there was, which may be a student's wrong file."""
        named = first_few(self.others, MOST_NAMED)
        return f"Left out, as they are not hand-ins: {named}." if named else ""

    def _folder(self, folder: Path) -> None:
        for parent, folders, names in os.walk(folder):
            folders.sort()
            self._count(len(folders) + len(names))
            for path in (Path(parent, name) for name in sorted(names)):
                if path.is_file():
                    self._entry(
                        path.relative_to(folder).as_posix(),
                        partial(read_bytes, path),
                        0,
                        _changed(path),
                    )

    def _zip(self, name: str, read: Reader, prefix: str, depth: int) -> None:
        try:
            content = read(MOST_READ)
            archive = zipfile.ZipFile(io.BytesIO(content))
        except ZIP_FAULTS as fault:
            if depth == 1 and isinstance(fault, InputError):  # it may hold the whole class
                raise
            cause = str(fault) if isinstance(fault, InputError) else f"{name} is a damaged zip."
            self.found.append(Submission(name, b"", cause))
            return
        self._count(len(archive.infolist()), len(content) if depth > 1 else 0)
        for entry in sorted(archive.infolist(), key=lambda each: each.filename):
            if not entry.is_dir():
                changed = time.mktime((*entry.date_time, 0, 0, -1))
                self._entry(
                    prefix + entry.filename, partial(_unpacked, archive, entry), depth, changed
                )

    def _entry(self, name: str, read: Reader, depth: int, changed: float) -> None:
        """A site may add to a file's name, and macOS adds a hidden twin of each file."""
        own = PurePosixPath(name.replace("\\", "/")).name.lower()
        if own.startswith(("._", ".ds_store")):
            return
        if own.endswith(".zip") and depth < DEEPEST_ZIP:
            self._zip(name, read, f"{name}/", depth + 1)
        elif SUFFIX in own:
            self._handin(name, read, changed)
        else:
            self.others.append(name)

    def _handin(self, name: str, read: Reader, changed: float) -> None:
        if len(self.found) >= MOST_HANDINS:
            raise InputError(f"There are more hand-ins than the limit of {MOST_HANDINS:,}.")
        try:
            self.found.append(Submission(name, read(MOST_BYTES), changed=changed))
        except InputError as refusal:
            self.found.append(Submission(name, b"", str(refusal)))
        self._count(0, len(self.found[-1].content))

    def _count(self, files: int, size: int = 0) -> None:
        self._files, self._bytes = self._files + files, self._bytes + size
        if self._files > MOST_FILES:
            raise InputError(f"There are more files than the limit of {MOST_FILES:,}.")
        refuse_if_too_large("What was handed in", self._bytes, MOST_READ)


def _changed(path: Path) -> float:
    return path.stat().st_mtime if path.exists() else 0.0


def _unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, most: int) -> bytes:
    refuse_if_too_large(entry.filename, entry.file_size, most)
    # Only for these two methods does Python stop unpacking at the size that was asked for.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{entry.filename} is packed in an unusual way. Unzip it first.")
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)
    except ZIP_FAULTS as fault:
        raise InputError(f"{entry.filename} is damaged, or has a password.") from fault
