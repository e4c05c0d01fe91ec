"""Drives the real window with mouse and keys, in the user's units."""

from functools import cache
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QDeadlineTimer, QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QImage, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QListWidget, QWidget

from playground.live import timing
from playground.ui.panels.kinds import PANELS, views_of
from playground.ui.state import file_dialogs
from playground.ui.state.job import Job

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
NO_KEYS = Qt.KeyboardModifier.NoModifier
PATIENCE, LONG_TURN = 30_000, 0.1  # in milliseconds, and in seconds


def pixels_of(widget):
    """rows × columns × RGB"""
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    shape = (image.height(), image.width(), 4)
    return np.frombuffer(image.constBits(), np.uint8).reshape(shape)[..., :3].astype(np.int32)


def answer_with(monkeypatch, *paths):
    """From now on, every file dialog is answered at once with these files."""

    def answer(dialog, take, waits=False):
        take(list(paths))
        dialog.deleteLater()

    monkeypatch.setattr(file_dialogs, "_show", answer)


def turn_wheel(widget, position, notches):
    at, buttons, phase = QPointF(position), Qt.MouseButton.NoButton, Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(at, at, QPoint(), QPoint(0, 120 * notches), buttons, NO_KEYS, phase, False)
    QApplication.sendEvent(widget, event)


@cache
def touch_screen():
    return QTest.createTouchDevice()


def touch(widget, *paths):
    """A path of positions for each finger. They come down one after the other."""

    def send(verb, fingers, stop, resting=()):
        events = QTest.touchEvent(widget, touch_screen(), False)
        for finger in fingers:
            getattr(events, verb)(finger, paths[finger][stop], widget)
        for finger in resting:
            events.move(finger, paths[finger][stop], widget)
        events.commit()

    fingers = range(len(paths))
    for finger in fingers:
        send("press", [finger], 0, fingers[:finger])
    for stop in range(1, len(paths[0])):
        send("move", fingers, stop)
    for finger in fingers:
        send("release", [finger], -1, fingers[finger + 1 :])


class Driver:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.canvas, self.session = window.canvas, window.session

    @property
    def scene(self):
        return self.session.scene

    @property
    def coordinates(self):
        return self.scene.points.coordinates

    @property
    def frame(self):
        """The frame that reflects everything done so far."""
        self.wait_until(lambda: self.session.playback.scheduler.is_up_to_date)
        return self.session.playback.frame

    @property
    def progress(self):
        return self.frame.progress

    @property
    def notice(self):
        assert self.frame
        return self.window.canvas_card.notice.text.text()

    @property
    def status(self):
        assert self.frame
        return self.find("status").text()

    @property
    def equations(self):
        self.open_panel("equations")
        return " ".join(self.find("equationText").toPlainText().split())

    def open_panel(self, key):
        """As a user would: from Explore, and then from the list that is its card's title."""
        shown = [card.key for card in self.window.panels.cards if card.isVisible()]
        views = [view.key for view in views_of(PANELS[key])]
        first = next((each for each in shown if each in views), views[0])
        if first not in shown:
            self.pick_from("explore", f"explore-{first}")
            shown = [card.key for card in self.window.panels.cards]
        if key not in shown:
            self.pick_view(first, PANELS[key].title)
        self.wait_until(lambda: self.window.findChild(QWidget, key))
        panel = self.find(key)
        assert panel.isVisible()
        self.rest()
        return panel

    def pick_view(self, card, title):
        box = self.reach(f"view-{card}")
        box.showPopup()
        entries = box.view()
        entry = entries.visualRect(box.model().index(box.findText(title), 0))
        QTest.mouseClick(entries.viewport(), LEFT, pos=entry.center())
        self.window.activateWindow()
        self.lay_out()

    def pick_from(self, opener, name):
        """A pop-up's button waits until the pop-up has closed, so the pop-up is opened directly."""
        button = self.reach(opener)
        assert button.isVisible()
        button.menu().popup(button.mapToGlobal(button.rect().bottomLeft()))
        self.press(name)
        self.window.activateWindow()
        self.lay_out()

    def reach(self, name):
        """Opens what a user would have to: a lesson's other controls, and More."""
        window, widget = self.window, self.find(name)
        if widget.isVisible():
            return widget
        if window.lesson_player.lesson and window.presenter.is_bare:
            window.presenting["allControls"].trigger()
            self.lay_out()
        widget, more = self.find(name), window.sidebar.more
        if not (widget.isVisible() or more.isChecked()) and window.sidebar.isAncestorOf(widget):
            QTest.mouseClick(more, LEFT)
            self.lay_out()
        return self.find(name)

    def wait_until(self, condition):
        """It looks more often than pytest-qt does, because most waits are shorter than a tick."""
        deadline = QDeadlineTimer(PATIENCE)
        while not condition():
            assert not deadline.hasExpired(), "it never happened"
            loop = QEventLoop()
            QTimer.singleShot(2, loop.quit)
            loop.exec()

    def rest(self):
        """Wait until nothing more will happen by itself. Nobody looks at the frames on the way, so
        the worker gets long turns."""
        jobs, scheduler = self.session.findChildren(Job), self.session.playback.scheduler
        with patch.multiple(timing, SHORTEST_SLICE=LONG_TURN, LONGEST_SLICE=LONG_TURN):
            self.wait_until(lambda: scheduler.is_idle and not any(job.is_busy for job in jobs))
        return self.progress

    def settle(self):
        """Also until the canvas is drawn as it is at rest."""
        progress = self.rest()
        self.wait_until(lambda: self.canvas.picture.at_rest)
        return progress

    def lay_out(self):
        """Each level of nested layouts posts a request to the next."""
        for _ in range(5):
            QApplication.sendPostedEvents()

    def find(self, name):
        widgets = self.window.findChildren(QWidget, name)
        if not any(each.isVisible() for each in widgets):
            widgets = self.window.sidebar.rest.findChildren(QWidget, name) or widgets
        assert widgets, name
        return next((each for each in widgets if each.isVisible()), widgets[0])

    def press(self, name):
        widget = self.reach(name)
        assert widget.isVisible() and widget.isEnabled(), name
        QTest.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))

    def key(self, key, modifiers=NO_KEYS):
        QTest.keyClick(QApplication.focusWidget() or self.window, key, modifiers)
        self.wait_for_files()

    def wait_for_files(self):
        """Until any dialog that asks for a file has been answered."""
        if isinstance(QApplication.activeModalWidget(), QFileDialog):
            self.wait_until(lambda: not QApplication.activeModalWidget())

    def undo(self):
        self.key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)

    def type_into(self, name, text):
        box = self.reach(name + "Box")
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, text)
        QTest.keyClick(box, Qt.Key.Key_Return)

    def choose(self, name, text):
        box = self.reach(name)
        assert box.isVisible() and box.isEnabled() and box.findText(text) >= 0, name
        for _ in range(box.count()):
            if box.currentText() != text:
                down = box.findText(text) > box.currentIndex()
                QTest.keyClick(box, Qt.Key.Key_Down if down else Qt.Key.Key_Up)
        assert box.currentText() == text

    def tick(self, name, text):
        """Click an entry of a check list."""
        self.reach(name)
        shown = (each for each in self.window.findChildren(QListWidget, name) if each.isVisible())
        entries = next(shown)
        (item,) = entries.findItems(text, Qt.MatchFlag.MatchExactly)
        entries.scrollToItem(item)
        QTest.mouseClick(entries.viewport(), LEFT, pos=entries.visualItemRect(item).center())

    def slide(self, name, *shares):
        """Drag a slider through these shares of its length."""
        slider = self.reach(name)
        stops = [QPoint(round(slider.x_of(share * slider.maximum())), 9) for share in shares]
        self.drag_through(slider, stops)

    def position(self, place, plot=None):
        """Where a place is in the widget, by pyqtgraph's own mapping."""
        plot = plot or self.canvas
        return plot.mapFromScene(plot.view_box.mapViewToScene(QPointF(*map(float, place))))

    def place(self, position, plot=None):
        plot = plot or self.canvas
        place = plot.view_box.mapSceneToView(plot.mapToScene(position))
        return place.x(), place.y()

    def click(self, place, button=LEFT, plot=None):
        plot = plot or self.canvas
        QTest.mouseClick(plot.viewport(), button, pos=self.position(place, plot))

    def hover(self, place, plot=None):
        plot = plot or self.canvas
        QTest.mouseMove(plot.viewport(), self.position(place, plot) + QPoint(1, 0))
        QTest.mouseMove(plot.viewport(), self.position(place, plot))

    def drag(self, *places, release=True, plot=None):
        plot = plot or self.canvas
        self.drag_through(plot.viewport(), [self.position(each, plot) for each in places], release)

    def drag_through(self, widget, stops, release=True):
        QTest.mousePress(widget, LEFT, pos=stops[0])
        for stop in stops[1:]:
            QTest.mouseMove(widget, stop)
        if release:
            QTest.mouseRelease(widget, LEFT, pos=stops[-1])

    def release(self, place):
        QTest.mouseRelease(self.canvas.viewport(), LEFT, pos=self.position(place))

    def wheel(self, position, notches):
        turn_wheel(self.canvas.viewport(), position, notches)

    def colours_at(self, places, plot=None):
        picture = pixels_of(plot or self.canvas)
        positions = [self.position(place, plot) for place in places]
        return np.array([picture[at.y(), at.x()] for at in positions])
