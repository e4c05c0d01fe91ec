"""A page's panels as a projector shows them, off screen."""

from time import sleep

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QApplication, QWidget

from playground.files.scene_format import Arrangement
from playground.scene.scene import Scene
from playground.scene.view_options import Veil
from playground.training.frame import Frame
from playground.ui.panels.column import MOST_WHEN_PRESENTING, PanelColumn
from playground.ui.panels.panel import Panel
from playground.ui.state.job import Job
from playground.ui.state.session import Session

ROOM = QSize(1000, 2000)


class PanelStage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._session = Session(Scene(), self)
        self.panels = PanelColumn(self._session)
        self.panels.setParent(self)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.resize(ROOM)
        self.show()
        self.panels.setStyleSheet("QScrollBar { width: 0; height: 0 }")

    def set_up(
        self, arrangement: Arrangement, frame: Frame, veil: Veil, each: QSize
    ) -> list[Panel]:
        """Returns the panels that may be seen, each laid out at this size."""
        if not (arrangement.panels_shown and arrangement.panels):
            return []
        session = self._session
        self.panels.hide()
        session.view_state.set(**arrangement.view_options, page_veil=veil)
        session.document.show_lesson_scene(frame.scene)
        checkpoints = [own.progress.checkpoint if own.progress else None for own in frame.models]
        session.playback.reset()
        session.playback.steer(lambda trainer: trainer.resume(checkpoints))
        self._settle()
        keys = [key for key in arrangement.panels if key == arrangement.enlarged]
        keys = keys or arrangement.panels[:MOST_WHEN_PRESENTING]
        self.panels.arrange(keys, None, arrangement.controls, is_shown=False)
        cards = [card for card in self.panels.cards if not card.why_covered]
        for card in self.panels.cards:
            card.setHidden(card not in cards)
        self.panels.resize(each.width(), each.height() * max(len(cards), 1))
        self.panels.setSizes([1000] * self.panels.count())
        self.panels.show()
        self._settle()
        return [card.current for card in cards]

    def finish(self) -> None:
        self._session.close()
        self.deleteLater()

    def _settle(self) -> None:
        """An answer may ask for another, so it must stay quiet for a few rounds."""
        jobs, quiet = self._session.findChildren, 0
        while quiet < 5:
            QApplication.processEvents()
            is_busy = any(job.is_busy for job in jobs(Job))
            quiet = quiet + 1 if self._session.playback.scheduler.is_idle and not is_busy else 0
            sleep(0 if quiet else 0.002)
