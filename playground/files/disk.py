"""Reading and writing whole files, with the system's refusals put into words."""

import hashlib
import os
import re
import secrets
import shutil
from pathlib import Path

from playground.limits import MAX_FILE_BYTES, InputError


class NotText(InputError):
    """The bytes are not text in the encoding that was tried."""


def read_bytes(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    refuse_if_too_large(path.name, len(content), most)
    return content


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def fingerprint_of(path: Path) -> str | None:
    """The file's fingerprint, or None if there is no such file or it could not be opened anyway."""
    try:
        return fingerprint(read_bytes(path))
    except InputError:
        return None


def as_text(name: str, content: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    from ftfy import guess_bytes  # not at launch, which it would slow

    try:
        text, used = (content.decode(encoding), encoding) if encoding else guess_bytes(content)
    except LookupError as error:
        raise InputError(f"There is no text encoding “{encoding}”.") from error
    except ValueError as error:
        raise NotText(f"{name} is not text in the encoding {encoding or 'UTF-16'}.") from error
    return text.lstrip("\ufeff"), used


def refuse_if_too_large(what: str, size: int, most: int = MAX_FILE_BYTES) -> None:
    if size > most:
        raise InputError(f"{what} is over the limit of {most // 10**6} MB.")


def as_file_name(title: str) -> str:
    """One that every system allows, Windows being the strictest."""
    name = " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", title).split()).rstrip(". ")[:100]
    is_device = re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", name, re.IGNORECASE)
    if is_device:
        return f"_{name}"
    return name or "untitled"


def write_bytes(path: Path, content: bytes) -> None:
    """All or nothing: the old file stays whole until the new one is safely on disk."""
    try:
        target = path.resolve()
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(f"Cannot save {path}: it is read-only, or not a file.")
        _replace(target, content)
    except OSError as error:
        raise InputError(f"Cannot save {path}: {error.strerror}.") from error


def _replace(target: Path, content: bytes) -> None:
    draft = target.with_name(f".playground-{secrets.token_hex(4)}.tmp")
    file = draft.open("xb")
    try:
        with file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
