"""Reading and writing whole files, with the system's refusals put into words."""

import os
import secrets
import shutil
from pathlib import Path

from playground.limits import MAX_FILE_BYTES, InputError


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    refuse_if_too_large(path.name, len(content))
    return content


def as_text(content: bytes) -> str | None:
    """None if it is not text."""
    import charset_normalizer  # not at launch, which it would slow

    encodings = ["utf_8", "utf_16", "cp1252"]
    text = charset_normalizer.from_bytes(content, cp_isolation=encodings, threshold=1.0).best()
    return None if text is None or "\0" in str(text) else str(text).lstrip("\ufeff")


def refuse_if_too_large(what: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"{what} is over the limit of {MAX_FILE_BYTES // 10**6} MB.")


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
