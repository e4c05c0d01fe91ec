"""A case that the user types in, with its prediction and how sure that is."""

from datetime import datetime, timedelta
from functools import partial

import numpy as np
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from playground.evaluation.inference import NOT_THERE, Inference, Reason, infer
from playground.limits import InputError
from playground.model.arrays import Floats
from playground.notation import WORDS, number
from playground.scene import edits
from playground.scene.dataset import UNDEFINED
from playground.scene.days import date_at
from playground.scene.scene import Scene
from playground.training.frame import Progress
from playground.ui.panels.panel import MIRROR, Panel
from playground.ui.panels.point_cells import read_cell, titles
from playground.ui.speech.run import sentences
from playground.ui.state.session import Session
from playground.ui.style.appearance import apply_appearance
from playground.ui.style.text import shorten
from playground.ui.widgets.basic import (
    DropDown,
    button,
    column,
    label,
    replace_content,
    row,
    scrolling,
)
from playground.ui.widgets.number_box import NumberBox

DIGITS = 4
INTERVALS = {
    False: ("95 % confidence", "for the average of such cases"),
    True: ("95 % prediction", "for one such case"),
}


class NewCasePanel(Panel):
    """The case is the probe's place, with the other inputs as they are held. So the canvas shows
    it, and it is saved with the scene."""

    key, title = "newCase", "Predict a new case"
    terms = "confidence interval, prediction interval"
    tip = "Type a new case, and get the model’s prediction for it with its 95 % intervals."
    is_for_reading = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.answer, self.intervals = label(role="title", wrap=True), label(wrap=True)
        self.answer.setObjectName("caseAnswer")
        self.intervals.setObjectName("caseIntervals")
        tip = "Go straight to the best fit, and stay there through later edits."
        self._solve = button("Solve", "solveCase", tip, "small", session.playback.solve)
        self._scroller = scrolling(QWidget())
        self._fields: dict[int, QLineEdit | DropDown[int]] = {}
        self._built: object = None
        top = row(self.answer, self._solve)
        top.setStretchFactor(self.answer, 1)
        self.setLayout(column(top, self.intervals, self._scroller, spacing=5))
        session.view_state.changed.connect(self._show_latest)

    def refresh(self) -> None:
        assert self.frame
        scene = self.frame.scene
        if (built := (scene.input_names, scene.levels, scene.inputs_in_use)) != self._built:
            self._built = built
            self._build(scene)
        case = self._case(scene)
        for index, field in self._fields.items():
            if isinstance(field, DropDown):
                field.show_value(int(case[index]))
            elif not field.isModified() and field.text() != (text := _text(scene, index, case)):
                field.setText(text)
        answer, intervals, inference = "There is no model yet.", "", None
        if self.progress:
            inference = infer(self.progress.unveiled)
            answer, intervals = _words(self.progress, inference, case[:, None])
        self.answer.setText(answer)
        self.intervals.setText(intervals)
        self._solve.setVisible(inference is NOT_THERE)

    def tell(self, progress: Progress) -> str:
        return sentences(*self.answer.text().splitlines(), *self.intervals.text().splitlines())

    def _build(self, scene: Scene) -> None:
        content, names = QWidget(), titles(scene)
        form = QFormLayout(content, verticalSpacing=4)
        form.setContentsMargins(0, 4, 4, 0)
        self._fields = {index: self._field(scene, index) for index in scene.inputs_in_use}
        for index, field in self._fields.items():
            field.setAccessibleName(names[index])
            form.addRow(label(shorten(names[index], 20)), field)
        apply_appearance(content, self.magnification)
        replace_content(self._scroller, content)

    def _field(self, scene: Scene, index: int) -> QLineEdit | DropDown[int]:
        if levels := scene.levels_of(index):
            choices = dict(enumerate(map(shorten, levels)))
            choice = DropDown(f"case{index}", choices, partial(self._set, index))
            choice.setProperty(MIRROR, True)
            return choice
        box = NumberBox()
        box.setObjectName(f"case{index}")
        box.editingFinished.connect(partial(self._typed, index, box))
        return box

    def _case(self, scene: Scene) -> Floats:
        middles = [(low + high) / 2 for low, high in scene.ranges]
        case = np.array(scene.held or middles)[: scene.settings.inputs]
        for index, value in zip(
            scene.inputs_on_axes, self.session.options.probe or (), strict=False
        ):
            if index is not None:
                levels = len(scene.levels_of(index))
                case[index] = np.clip(round(value), 0, levels - 1) if levels else value
        return case

    def _typed(self, index: int, box: QLineEdit) -> None:
        if not box.isModified():
            return
        box.setModified(False)
        try:
            self._set(index, _value(self.session.scene, index, box.text()))
        except InputError as refusal:
            self.session.document.refuse(str(refusal))
        self._show_latest()

    def _set(self, index: int, value: float) -> None:
        scene = self.session.scene
        case = self._case(scene)
        case[index] = value
        across, up = (0.0 if n is None else float(case[n]) for n in scene.inputs_on_axes)
        self.session.view_state.set(probe=(across, up))
        if index in scene.hidden_inputs:
            self.session.document.edit("Hold input", lambda s: edits.hold(s, index, value))


def _text(scene: Scene, index: int, case: Floats) -> str:
    value, origin = float(case[index]), scene.origin_of(index)
    if origin and value % 1 == 0 and (day := date_at(datetime.fromisoformat(origin), value)):
        return day.date().isoformat()
    is_typed = float(f"{value:.12g}") == value
    return number(value, 12 if is_typed else 6)


def _value(scene: Scene, index: int, text: str) -> float:
    """An input that counts days also takes a date."""
    if (origin := scene.origin_of(index)) and text.count("-") == 2:
        try:
            since = datetime.fromisoformat(text.strip()) - datetime.fromisoformat(origin)
        except (ValueError, TypeError):
            raise InputError(f"“{text[:30]}” is not a date such as 2024-03-31.") from None
        return since / timedelta(days=1)
    return read_cell(scene, index, text)


@np.errstate(all="ignore")
def _words(progress: Progress, inference: Inference | Reason, x: Floats) -> tuple[str, str]:
    """The answer, and what there is to say of its intervals."""
    scene = progress.scene
    for transform in scene.basis.coding.transforms:
        if np.isnan(transform.value(x)).any():
            return f"Here {transform.written(scene.input_names, WORDS)} is {UNDEFINED}.", ""
    names, y = progress.problem.output_names(scene), progress.predict(x)[:, 0]
    pattern = "{} = {}"
    if scene.settings.task.has_classes:
        has_chances = scene.settings.loss.gives_probabilities
        pattern = "Probability of {}: {}" if has_chances else "Score for {}: {}"
    answer = "\n".join(map(pattern.format, map(shorten, names), (number(n, DIGITS) for n in y)))
    if isinstance(inference, Reason):
        return answer, f"There are no intervals: {inference.brief}."
    lines = []
    for for_new_point in (False, True) if inference.goodness else (False,):
        low, high = (number(end, DIGITS) for end in inference.intervals(x, for_new_point)[:, 0])
        name, meaning = INTERVALS[for_new_point]
        lines.append(f"{name}: {low} to {high}, {meaning}")
    return answer, "\n".join(lines)
