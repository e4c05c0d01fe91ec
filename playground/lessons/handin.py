"""The .handin file: who the student is, and their solutions and answers."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from playground.files.disk import as_text, read_bytes, refuse_if_too_large, write_bytes
from playground.files.scene_format import Stamp
from playground.lessons.attempts import Answer, Solution
from playground.limits import MAX_ID, InputError

SUFFIX, FORMAT, VERSION = ".handin", "linear-playground-handin", 3
MOST_BYTES, MOST_ATTEMPTS, MOST_NAME = 1_000_000, 1000, 100


class HandIn(Struct):
    """Version 1 has no ID and no answers, and version 2 no time and no identities."""

    format: str
    version: int
    name: Annotated[str, Meta(max_length=MOST_NAME)]
    solutions: Annotated[list[Solution], Meta(max_length=MOST_ATTEMPTS)]
    id: Annotated[str, Meta(max_length=MAX_ID)] = ""
    answers: Annotated[list[Answer], Meta(max_length=MOST_ATTEMPTS)] = []
    saved: Annotated[datetime, Meta(tz=True)] | None = None

    @property
    def attempts(self) -> list[Solution | Answer]:
        return [*self.solutions, *self.answers]


def save_handin(
    path: Path, name: str, attempts: Sequence[Solution | Answer], student: str = ""
) -> None:
    solutions = [each for each in attempts if isinstance(each, Solution)]
    answers = [each for each in attempts if isinstance(each, Answer)]
    handin = HandIn(FORMAT, VERSION, name, solutions, student, answers, datetime.now(UTC))
    content = msgspec.json.encode(handin) + b"\n"
    decode_handin(path.name, content)  # what could not be read again is refused
    write_bytes(path, content)


def read_handin(path: Path) -> HandIn:
    return decode_handin(path.name, read_bytes(path, MOST_BYTES))


def decode_handin(name: str, content: bytes) -> HandIn:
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
