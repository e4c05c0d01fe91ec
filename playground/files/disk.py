"""Reading and writing whole files, with the system's refusals put into words."""

import logging
import os
import re
import secrets
import shutil
from pathlib import Path

from playground.limits import MAX_FILE_BYTES, InputError

USUAL_ENCODING = "windows-1252"


class NotText(InputError):
    """At least not in the encodings that were tried."""


def read_bytes(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    refuse_if_too_large(path.name, len(content), most)
    return content


def as_text(name: str, content: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text; and the encoding that was assumed, if it is not Unicode and none is stated."""
    if encoding is not None or not content:
        try:
            return content.decode(encoding or "utf-8").lstrip("\ufeff"), ""
        except LookupError as error:
            raise InputError(f"There is no text encoding “{encoding}”.") from error
        except ValueError as error:
            raise NotText(f"{name} is not text in the encoding {encoding}.") from error
    from bs4 import UnicodeDammit  # not at launch, which it would slow

    logging.getLogger("bs4.dammit").disabled = True  # the refusal below says it
    found = UnicodeDammit(content, user_encodings=["utf-8", USUAL_ENCODING])
    text, used = found.unicode_markup or "", found.original_encoding or "utf-8"
    is_known = used.startswith("utf") or used == USUAL_ENCODING
    if "\0" in text or found.contains_replacement_characters or not is_known:
        raise NotText(f"{name} is not text in Unicode or Windows-1252.")
    return text.lstrip("\ufeff"), "" if used.startswith("utf") else "Windows-1252"


def refuse_if_too_large(what: str, size: int, most: int = MAX_FILE_BYTES) -> None:
    if size > most:
        raise InputError(f"{what} is over the limit of {most // 10**6} MB.")


def as_file_name(title: str) -> str:
    """One that every system allows, Windows being the strictest."""
    name = " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", title).split()).rstrip(". ")[:100]
    is_device = re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", name, re.IGNORECASE)
    return "_" * bool(is_device) + (name or "untitled")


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
