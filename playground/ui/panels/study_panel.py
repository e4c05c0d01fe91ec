"""A panel whose chart shows a study: many fits, made in the background."""

from typing import Generic

import numpy as np
from PySide6.QtGui import QPainter

from playground.scene.scene import Scene
from playground.scene.view_options import Veil
from playground.training.frame import Progress
from playground.ui.panels.chart import Chart
from playground.ui.panels.panel import Panel
from playground.ui.plotting.painting import draw_segments, pen
from playground.ui.state.session import Session
from playground.ui.state.study import Result, Study, StudyRequest
from playground.ui.style.theme import THEME
from playground.ui.widgets.basic import button, column, timer

NOT_ENOUGH = "There is not enough to train on yet."
QUICK_SECONDS = 0.15  # a study that is over by then shows no progress


class StudyPanel(Panel, Generic[Result]):
    veiled_from = Veil.RESULTS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.study: Study[Result] = Study(session, self)
        self.job = self.study.job
        self.chart = Chart(picks=True, zooms=False)
        self.chart.add_layer(self._draw)
        self.stop = button("", f"{self.key}Stop", role="small", run=self.study.stop_or_restart)
        self.stop.setAccessibleName("Stop or restart the calculation")
        self._is_slow = False
        self._patience = timer(self, QUICK_SECONDS, self._show_progress)
        self.study.changed.connect(self._show_study)
        session.document.changed.connect(self.restart)
        self.rows = column(self.put_away(self.bar), self.chart, spacing=0)
        self.setLayout(self.rows)

    @staticmethod
    def why_not(scene: Scene) -> str | None:
        loss = scene.settings.loss
        return f"The {loss.title} loss has no optimum to fit." if loss.flat else None

    def request(self, scene: Scene) -> tuple[StudyRequest[Result], int]:
        """Returns the study to run, and how many results it should give."""
        raise NotImplementedError

    def show_results(self, results: list[Result]) -> None:
        """Set the chart's ranges, and any controls."""

    def draw_results(self, painter: QPainter, results: list[Result]) -> None:
        raise NotImplementedError

    def tell_results(self, results: list[Result]) -> str:
        raise NotImplementedError

    def tell(self, progress: Progress) -> str:
        if self.job.is_busy:
            return f"Working it out: {len(self.study.results)} of {self._count} so far."
        if not self.study.results:
            return self.study.refusal or NOT_ENOUGH
        return self.tell_results(self.study.results)

    def refresh(self) -> None:
        if self.job.asked is None and not self.study.is_stopped:
            self.restart()

    def restart(self, *_: object) -> None:
        scene = self.session.scene
        if self.isVisible() and not self.why_not(scene):
            request, self._count = self.request(scene)
            self.study.ask(request)
            self._show_study()
        else:
            self.study.ask(None)

    def draw_upright(self, painter: QPainter, position: float) -> None:
        """Marks the value in use."""
        view = self.chart.view
        x = np.clip(view.to_pixels((position, 0))[0], 1, view.width - 1)
        draw_segments(painter, np.array([(x, 0, x, view.height)]), pen(THEME.accent, 1.2))

    def _show_progress(self) -> None:
        self._is_slow = True
        self._show_study()

    def _show_study(self) -> None:
        study = self.study
        if study.request is None:
            return
        self._is_slow &= self.job.is_busy
        if not self.job.is_busy:
            self._patience.stop()
        elif not (self._is_slow or self._patience.isActive()):
            self._patience.start()
        so_far = f"Stop at {len(study.results)} of {self._count}"
        self.stop.setText("Start again" if study.is_stopped else so_far)
        self.stop.setVisible(self._is_slow or study.is_stopped)
        self.show_results(study.results)
        for layer in self.chart.layers:
            layer.update()

    def _draw(self, painter: QPainter) -> None:
        if self.study.results:
            self.draw_results(painter, self.study.results)
        elif not (self.job.is_busy or self.study.is_stopped):
            self.chart.say(painter, self.study.refusal or NOT_ENOUGH)
