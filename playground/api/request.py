"""All that a command or a call asks for, with each option's value in its place and of its type."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from playground.api.options import SETTINGS
from playground.evaluation.folds import FoldCount
from playground.files.tables.choice import Choice
from playground.files.tables.reading import Reading
from playground.live.pace import Speed
from playground.model.losses import losses_for
from playground.model.tasks import Task
from playground.names import Names
from playground.scene.view_options import Perspective

Place = str | tuple[str, ...] | Mapping[str, str]
"""The inputs of a prediction: as the command has them, as a list, or by their names."""


@dataclass(frozen=True)
class Request:
    choice: Choice = field(default_factory=Choice)
    reading: Reading = field(default_factory=Reading)
    settings: Mapping[str, object] = field(default_factory=dict)  # by name, those that are stated
    # Each of the rest is an option of the same name.
    file: Path | None = None
    example: str | None = None
    lesson: str | None = None
    student: str | None = None
    drop: Names | None = None
    save_columns: Names | None = None
    seed: int | None = None
    steps: int | None = None
    predict: tuple[Place, ...] = ()
    summary: bool = False
    folds: FoldCount | None = None
    save: Path | None = None
    view: Perspective | None = None
    play: bool | None = None
    speed: Speed | None = None

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> "Request":
        """The options have been read, and go by their keys. One that was not given may be None."""
        given = {key: value for key, value in options.items() if value is not None}

        def part(kind: Any) -> dict[str, Any]:  # noqa: ANN401
            return {each.name: given[each.name] for each in fields(kind) if each.name in given}

        settings = {name: given[name] for name in SETTINGS if name in given}
        suited = [task for task in Task if given.get("loss") in losses_for(task)]
        implied = {"task": Task.REGRESSION} if suited == [Task.REGRESSION] else {}
        return cls(
            Choice(**implied | part(Choice)), Reading(**part(Reading)), settings, **part(cls)
        )

    @property
    def names_source(self) -> bool:
        return bool(self.file or self.example or self.lesson)
