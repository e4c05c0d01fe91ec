"""What a student hands in for one page. It says nothing of being right."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

from playground.files.scene_format import ClassIndex, Count, LabelBits, Number, Share, StoredStart
from playground.lessons.lesson_format import MOST_CHOICES, Prose, Token

MOST_ADDED, MOST_ANSWER = 2000, 1000
MOST_SCENES = 8


class Identity(Struct, frozen=True):
    """What tells a task from another week's, whatever it is called and wherever it stands."""

    lesson: Token  # its lesson's ID, if that has one
    scenes: Annotated[tuple[Token, ...], Meta(max_length=MOST_SCENES)]  # digests of the lesson's
    scene: Token  # the digest of its own, unless it is text alone
    asks: Token  # the digest of its goal, or of the number that it asks for


class Attempt(Struct):
    lesson: Prose  # its file's name, which a download may have changed
    title: Prose
    page: Count  # from 1
    task: Prose


class AddedPoint(Struct):
    coordinates: list[Number]
    point_class: ClassIndex
    labels: LabelBits
    value: Number
    split_key: Share = field(name="lot")


class Solution(Attempt):
    """A student's solution of a challenge."""

    settings: dict[str, Any]
    start: StoredStart | None
    added: Annotated[list[AddedPoint], Meta(max_length=MOST_ADDED)]
    step: Count
    student: Prose = ""  # whose data it was made on, if the lesson is personal
    identity: Identity | None = None  # from version 3
    sitting: Token = ""  # on the student's machine: when the visit that made it began


class Answer(Attempt):
    """A student's answer to a question."""

    text: Annotated[str, Meta(max_length=MOST_ANSWER)]  # as it was typed or chosen
    number: Number | None = None  # as it was read, with the student's own decimal mark
    student: Prose = ""
    identity: Identity | None = None
    sitting: Token = ""
    choices: Annotated[
        tuple[Prose, ...], Meta(max_length=MOST_CHOICES)
    ] = ()  # as they were offered
