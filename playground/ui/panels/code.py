"""A script that gives the weights on screen."""

from dataclasses import dataclass, field, replace

from PySide6.QtGui import QFontDatabase, QFontMetricsF, QResizeEvent
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QSizePolicy

from playground.files.scene_format import Controls
from playground.files.scripts import STYLES, CannotExpress, Recipe
from playground.limits import InputError
from playground.model.optimum import Cancelled
from playground.names import counted
from playground.scene.scene import Scene
from playground.training.auto import InUse
from playground.training.frame import Progress
from playground.training.guess import with_guesses_kept
from playground.training.history import Checkpoint
from playground.training.status import Status
from playground.ui.panels.panel import Panel
from playground.ui.state.job import Job
from playground.ui.state.session import Session
from playground.ui.style.theme import SMALL_TEXT, TEXT_PIXELS
from playground.ui.widgets.basic import DropDown, button, column, label, set_available

TITLES = {"loops": "Plain loops", "numpy": "NumPy", "sklearn": "scikit-learn", "torch": "PyTorch"}
FALLBACK_STEPS = 1000
MOST_DATA_LINES = 3
LARGEST_TYPE = 1.35  # beyond this a long line of code would be cut off
LARGEST_EXCERPT = 1.6  # times the usual type


@dataclass(frozen=True)
class ScriptRequest:
    scene: Scene
    style: str
    steps: int | None
    in_use: InUse
    # Where the steps begin, if that is not the start. Its step is enough to compare.
    first_step: int = 0
    checkpoint: Checkpoint | None = field(default=None, compare=False)


def write_script(order: ScriptRequest, cancelled: Cancelled) -> tuple[str, int | None]:
    """The script, and the steps that it takes. With no optimum in reach, it takes some steps."""
    write = STYLES[order.style]
    try:
        return write(
            Recipe(order.scene, order.steps, order.checkpoint, cancelled, order.in_use)
        ), order.steps
    except CannotExpress:
        if order.steps is not None or order.style == "sklearn":
            raise
        return write(
            Recipe(order.scene, FALLBACK_STEPS, None, cancelled, order.in_use)
        ), FALLBACK_STEPS


def abridged(script: str) -> str:
    """With long runs of data cut short, so that the code is in view."""
    lines, run = [], 0
    for line in script.splitlines():
        run = run + 1 if line.startswith("    [") and line.endswith("],") else 0
        if run <= MOST_DATA_LINES + 1:
            lines.append(line if run <= MOST_DATA_LINES else "    ...  # Copy has all the rows")
    return "\n".join(lines)


def excerpt(script: str, first: str) -> str:
    """From the line with this text in it, to the next blank line."""
    start = script.rfind("\n", 0, script.find(first)) + 1
    return script[start:].partition("\n\n")[0]


class CodePanel(Panel):
    key, title = "code", "Python code"
    is_tall = True
    tip = (
        "A self-contained script: for the steps so far when paused, and otherwise for the optimum."
    )
    is_for_reading = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.script = ""
        self._line_wanted = self._first_line = ""
        self.job = Job(session, write_script)
        self.job.answered.connect(self._show_script)
        self.job.refused.connect(self._show_refusal)
        self.code_style = DropDown("codeStyle", TITLES, lambda _: self.refresh())
        self.code_style.describe("Style of script", "How the script is written.")
        self.code_style.show_value("numpy")
        self.caption = label(role="caption")
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.copy = button("Copy", "copyCode", role="small", run=self._copy)
        self.text = self._figure = QPlainTextEdit(readOnly=True, undoRedoEnabled=False)
        self.text.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self.text.setTabChangesFocus(True)
        self.text.setAccessibleName("Script")
        self.bar.addWidget(self.code_style)
        self.bar.addWidget(self.caption, 1)
        self.bar.addWidget(self.copy)
        self.setLayout(column(self.put_away(self.bar), self.text, spacing=2))
        self._show("", "")

    def refresh(self) -> None:
        self._fit_type()
        frame, progress, style = self.frame, self.progress, self.code_style.value
        if frame is None or progress is None:
            self.job.forget()
            self._show("", "There is nothing to train yet.")
            return
        is_paused = not frame.is_moving
        on_its_way = is_paused and frame.status is not Status.CONVERGED and style != "sklearn"
        first = progress.last_stretch if on_its_way and progress.step else None
        steps = progress.step - first.step if first else None
        scene = replace(frame.scene_in_use, pinned=(), current=0)
        order = ScriptRequest(
            with_guesses_kept(scene, [progress.problem]), style, steps, progress.in_use
        )
        if first and first.step:
            order = replace(order, first_step=first.step, checkpoint=Checkpoint(first))
        if order != self.job.asked:
            self.job.ask(order)
            self.caption.setText("writing…")
            set_available(self.copy, "", "The script is being written.")

    def tell(self, progress: Progress) -> str:
        if not self.script:
            return self.text.toPlainText() or "The script is being written."
        lines, style = counted(len(self.script.splitlines()), "line"), self.code_style.currentText()
        return f"A script of {lines}, in the style {style}: {self.caption.text()}."

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_type()

    def stage(self, is_staged: bool) -> None:
        if is_staged != self.is_staged:
            super().stage(is_staged)
            self._show_script()

    @property
    def _shows_excerpt(self) -> bool:
        return self.is_staged and bool(self._first_line) and self._first_line in self.script

    def _fit_type(self) -> None:
        """An excerpt is as large as it can be."""
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        size = SMALL_TEXT * TEXT_PIXELS * min(self.magnification, LARGEST_TYPE)
        if self._shows_excerpt:
            font.setPixelSize(100)
            needed = QFontMetricsF(font).size(0, self.text.toPlainText() + "\n")
            fitting = min(
                (0.97 * self.width() - 16) / needed.width(), self.height() / needed.height()
            )
            size = min(100 * fitting, LARGEST_EXCERPT * TEXT_PIXELS * self.magnification) - 0.5
        font.setPixelSize(max(round(size), 1))
        self.text.document().setDefaultFont(font)

    def apply_controls(self, controls: Controls) -> None:
        """`codeLine` scrolls to the first line with that text in it. A presented page shows
        only the lines from there to the next blank one."""
        super().apply_controls(controls)
        self._first_line = self._line_wanted = str(controls.get("codeLine", ""))
        if not self.job.is_busy:
            self._show_script()

    def restore(self, controls: Controls) -> None:
        super().restore({"codeLine": ""} | controls)

    def _show_script(self) -> None:
        if self.job.answer and self.job.answer[0] is self.job.asked:
            script, steps = self.job.answer[1]
            text, wanted, self._line_wanted = abridged(script), self._line_wanted, ""
            self.script = script
            self._show(script, excerpt(text, self._first_line) if self._shows_excerpt else text)
            self._fit_type()
            if wanted and wanted in text and not self._shows_excerpt:
                self.text.verticalScrollBar().setValue(text.partition(wanted)[0].count("\n"))
            caption = "to the optimum" if steps is None else f"{steps:,} steps from the start"
            if first := self.job.answer[0].first_step:
                caption = f"{steps:,} steps from step {first:,}: it cannot repeat those before"
            self.caption.setText(caption)

    def _show_refusal(self, refusal: InputError) -> None:
        self._show("", str(refusal))

    def _show(self, script: str, text: str) -> None:
        self.script, wrap = script, QPlainTextEdit.LineWrapMode
        scrolled = self.text.verticalScrollBar().value()
        is_whole = script and not self._shows_excerpt
        self.text.setLineWrapMode(wrap.NoWrap if is_whole else wrap.WidgetWidth)
        self.text.setPlainText(text)
        self.text.verticalScrollBar().setValue(scrolled)
        self.caption.clear()
        why_not = None if script else "There is no script."
        set_available(self.copy, "Copy the whole script.", why_not)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.script)
        self.session.document.tell("Copied the script.")
