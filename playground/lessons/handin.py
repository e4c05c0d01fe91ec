"""The .handin file: a name, and a solution for each challenge. It says nothing of being right."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from playground.files.disk import as_text, read_bytes, refuse_if_too_large, write_bytes
from playground.files.scene_format import Stamp
from playground.lessons.solution import Solution
from playground.limits import InputError

SUFFIX, FORMAT, VERSION = ".handin", "linear-playground-handin", 1
MOST_BYTES, MOST_SOLUTIONS, MOST_NAME = 1_000_000, 1000, 100


class HandIn(Struct):
    format: str
    version: int
    name: Annotated[str, Meta(max_length=MOST_NAME)]
    solutions: Annotated[list[Solution], Meta(max_length=MOST_SOLUTIONS)]


def save_handin(path: Path, name: str, solutions: list[Solution]) -> None:
    content = msgspec.json.encode(HandIn(FORMAT, VERSION, name, solutions)) + b"\n"
    _decode(path.name, content)  # what could not be read again is refused
    write_bytes(path, content)


def read_handin(path: Path) -> HandIn:
    return _decode(path.name, read_bytes(path, MOST_BYTES))


def _decode(name: str, content: bytes) -> HandIn:
    refuse_if_too_large(name, len(content), MOST_BYTES)
    try:
        text, _ = as_text(name, content)
        stamp = msgspec.json.decode(text, type=Stamp) if FORMAT in text else Stamp()
        if stamp.format != FORMAT or stamp.version < 1:
            raise InputError(f"{name} is not a Linear Playground hand-in.")
        if stamp.version > VERSION:
            raise InputError(f"{name} is from a newer release.")
        return msgspec.json.decode(text, type=HandIn)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"{name} is damaged: {error}.") from error
