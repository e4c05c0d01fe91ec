"""A seeded monkey that uses the real window with mouse and keys, checking it after each action.

For a long run: python -m tests.ui.monkey ACTIONS [SEED]
"""

import faulthandler
import os
import random
import shutil
import sys
import warnings
from collections import deque
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEvent, QPoint, Qt, QThread, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QSlider,
    QSplitterHandle,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

from playground.files.tables.choice import Choice
from playground.files.tables.file_table import read_table
from playground.files.tables.loading import load
from playground.files.tables.reading import Reading
from playground.scene.examples import EXAMPLES, example_scene
from playground.ui.app import create_application
from playground.ui.authoring.fields import WordsBox
from playground.ui.plotting.plot import Plot
from playground.ui.style.appearance import SYSTEM, Appearance
from playground.ui.window.main_window import MainWindow
from tests.ui.driver import LEFT, RIGHT, touch, turn_wheel
from tests.ui.watchdog import Watchdog

SAMPLES = Path(__file__).parents[2] / "assets" / "samples"
ROUND = 250  # actions in one window, before everything is undone
HUNG_SECONDS = 300
Key, Held = Qt.Key, Qt.KeyboardModifier
PLAIN_KEYS = (
    "Space Left Right Up Down R O F P S B E K N C M L 1 2 3 5 0 Plus Minus Return Delete Escape "
    "Tab PageDown PageDown PageDown PageUp Home End End F5 F2 V V H D X A G Period"
)
KEY_NAMES = {
    Held.NoModifier: PLAIN_KEYS,
    Held.ControlModifier: "Z Z Z Y Y 1 2 3 4 B O O O S V E C X Delete",
    Held.ShiftModifier: "C Return F5 D",
}
KEYS = [(Key[f"Key_{name}"], held) for held, names in KEY_NAMES.items() for name in names.split()]
TYPED = [
    "0", "1", "2", "3", "9", "10", "15", "-1", "0,5", "0.3", "99.9", "300", "1e-300", "1e-9", "1e6",
    "-1e6", "1e12", "1e15", "1e100", "-1e100", "1e999", "", "<b>x</b>", "&%",
    "$\\frac{x$", "0 to 4",
]  # fmt: skip
FORMULAS = [
    "y ~ log(x)", "y ~ I(1/x) + sin(9*x) - 1", "y ~ exp(exp(x))", "y ~ x1 * x2", "y ~ 1", "y ~ 0",
    "y ~ sqrt(x1) + log(x2)", "y ~ .", "y ~ (.)^2", "log(y) ~ log(a) * town", "y ~ C(b) + day",
    "kind ~ poly(a, 3):town", 'y ~ C(town, base="Q") + I(a/b)', "y ~ log(", "a ~ b + kind",
]  # fmt: skip
TABLES = [
    "x,y,t\n1e-9,2e-9,a\n3e-9,1e-9,b\n2e-9,5e-9,a\n4e-9,4e-9,b\n5e-9,3e-9,c",
    "x,t\n1e12,1e12\n2e12,-3e12\n-1e12,4e12\n5e11,1\n7e11,2.5",
    "x,y,t\n1000000000001,1e-9,1.5\n1000000000002,3e-9,2.5\n1000000000004,2e-9,0.5",
    "day,t\n2020-01-01,1.5\n2020-01-05,2.5\n2021-03-01,0.25",
    "x,y,t\n1,1,a\n1,1,b",
    "x,t\n1,2",
    "no table",
    "id,a,b,town,day,kind,y\n"
    + "".join(
        f"{n},{n * 7 % 11},{n % 3},{'OPQ'[n % 4 % 3]},2020-01-{n + 1:02},"
        f"{'uv'[n % 5 % 2]},{n**2 % 17}\n"
        for n in range(24)
    ),
]
MOST_POINTS = 3000  # the benchmark has the large scenes; here they would only slow the run


class Monkey:
    def __init__(self, seed, folder):
        self.random, self.folder = random.Random(seed), folder
        self.log = deque(maxlen=30)
        shutil.copytree(SAMPLES, folder, dirs_exist_ok=True)
        (folder / "damaged.playground").write_text('{"version": 1')

    def play(self, actions):
        """One window's life: that many actions, then undo them all, redo them all, and close."""
        start = example_scene(self.random.choice(list(EXAMPLES)))
        if self.random.random() < 0.3:
            table = read_table("table", TABLES[-1].encode(), Reading())
            start = load(table, Choice(inputs="all")).scene.resplit(0)
        self.window = window = MainWindow(start, folder=self.folder / "app")
        window.resize(1280, 720)
        window.show()
        window.session.playback.play()
        self._held = None
        self._answering = QTimer(window, interval=5)
        self._answering.timeout.connect(self._answer_dialog)
        self._answering.start()
        faulthandler.dump_traceback_later(HUNG_SECONDS, exit=True, file=sys.__stderr__)
        try:
            # A stray Return in a file dialog saves in the current folder.
            with chdir(self.folder), Watchdog(window) as watchdog:
                for _ in range(actions):
                    self._act()
                    watchdog.check(catch_up=self.random.random() < 0.5)
                self._undo_everything(start)
                watchdog.check(catch_up=True)
        except AssertionError as fault:
            fault.add_note("The last actions:\n  " + "\n  ".join(self.log))
            raise
        finally:
            self._close_dialogs()
            window.hide()
            window.close()
            window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            Appearance.shared().choose(SYSTEM, 1.0)
            faulthandler.cancel_dump_traceback_later()

    def _act(self):
        surface = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if surface is None and not self.window.isActiveWindow():
            self.window.activateWindow()
        if isinstance(surface, QDialog) and self.random.random() < 0.3:
            return self._key(self.random.choice([Key.Key_Return, Key.Key_Return, Key.Key_Escape]))
        if len(self.window.session.scene.points) > MOST_POINTS and surface is None:
            return self._key(Key.Key_Delete, Held.ControlModifier)
        if self._held and (surface or self.random.random() < 0.4):
            return self._let_go()
        if surface:
            return self._use_control(surface)
        if not self.window.session.playback.playing and self.random.random() < 0.1:
            return QTest.mouseClick(self.window.findChild(QWidget, "playButton"), LEFT)
        others = [each for each in self.window.findChildren(QDialog) if each.isVisible()]
        if others and self.random.random() < 0.6:  # such as the lesson editor
            other = self.random.choice(others)
            return other.close() if self.random.random() < 0.05 else self._use_control(other)
        if self.random.random() < 0.03:
            return self._write_formula()
        acts = (self._use_plot, self._use_control, self._any_key, self._use_menu, self._resize)
        return self.random.choices(acts, (30, 36, 26, 7, 1))[0](self.window)

    def _write_formula(self):
        """Chance alone would seldom find the box, and then something that it takes."""
        box = self.window.findChild(QLineEdit, "formulaBox")
        if box and box.isVisible() and box.isEnabled():
            self._type(box, self.random.choice(FORMULAS))
        elif link := self.window.findChild(QAbstractButton, "writeFormula"):
            link.click()

    def _note(self, verb, widget, detail=""):
        name = widget.objectName() or widget.accessibleName() or type(widget).__name__
        self.log.append(f"{verb} {name} {detail}")

    def _spot(self, widget, overshoot=0.0):
        across, down = (self.random.uniform(-overshoot, 1 + overshoot) for _ in range(2))
        return QPoint(int(across * widget.width()), int(down * widget.height())) or QPoint(1, 1)

    def _drag(self, widget, start, button=LEFT):
        """Sometimes the button stays down while other things happen."""
        self._let_go()
        QTest.mousePress(widget, button, pos=start)
        self._held = (widget, button, start)
        for _ in range(self.random.choice([0, 0, 1, 4])):
            if not isValid(widget):
                break
            self._held = (widget, button, self._spot(widget, overshoot=0.3))
            QTest.mouseMove(widget, self._held[2])
            QApplication.processEvents()
        if self.random.random() < 0.9 or not isValid(widget) or widget.window() is not self.window:
            self._let_go()

    def _let_go(self):
        if self._held:
            (widget, button, spot), self._held = self._held, None
            if not isValid(widget):  # such as the slider of an input that has gone
                return
            if self.random.random() < 0.2:
                QTest.mouseMove(widget, spot + QPoint(7, 7))
            QTest.mouseRelease(widget, button, pos=spot)

    def _use_plot(self, surface):
        plots = [plot for plot in surface.findChildren(Plot) if plot.isVisible()]
        if (ink := surface.presenting.ink) and ink.isVisible() and self.random.random() < 0.2:
            return self._drag(ink, self._spot(ink))
        plot = self.random.choice([*plots, self.window.canvas, self.window.canvas])
        spot, verb = (
            self._spot(plot),
            self.random.choice(["drag"] * 3 + ["hover", "wheel", "touch"]),
        )
        places = self.window.session.scene.places
        if plot is self.window.canvas and len(places) and self.random.random() < 0.3:
            pixel = plot.view.to_pixels(self.random.choice(places)).clip(-1e4, 1e4)
            spot = plot.mapFromScene(plot.view_box.mapToScene(*pixel))
        self._note(verb, plot, spot)
        if verb == "drag":
            buttons = [LEFT] * 6 + [RIGHT, Qt.MouseButton.MiddleButton]
            self._drag(plot.viewport(), spot, self.random.choice(buttons))
        elif verb == "touch":
            starts = [spot, self._spot(plot)][: self.random.choice([1, 2])]
            touch(plot.viewport(), *([start, self._spot(plot, 0.3)] for start in starts))
        elif verb == "hover":
            QTest.mouseMove(plot.viewport(), spot)
        else:
            notches, times = self.random.choice([1, -1, 10, -10]), self.random.choice([1, 1, 1, 12])
            for _ in range(times):
                turn_wheel(plot.viewport(), spot, notches)
        return None

    def _use_control(self, surface):
        kinds = (
            QAbstractButton,
            QSlider,
            QLineEdit,
            WordsBox,
            QComboBox,
            QTabBar,
            QAbstractItemView,
        )
        controls = [
            widget
            for widget in surface.findChildren(QWidget)
            if isinstance(widget, (*kinds, QSplitterHandle))
            and widget.isVisible()
            and widget.isEnabled()
            and widget.window() is surface
        ]
        if not controls:
            surface.close()
            return
        weights = [4 if isinstance(each, QTabBar | QComboBox) else 1 for each in controls]
        (control,) = self.random.choices(controls, weights)
        self._note("use", control)
        if control.objectName() == "formulaBox":
            self._type(control, self.random.choice(FORMULAS))
        elif isinstance(control, QLineEdit | WordsBox):
            self._type(control, self.random.choice(TYPED))
        elif isinstance(control, QComboBox):
            for key in self.random.choices([Key.Key_Up, Key.Key_Down, Key.Key_End], k=2):
                if isValid(control) and control.isVisible():  # End may have left the lesson
                    QTest.keyClick(control, key)
        elif isinstance(control, QSlider) and self.random.random() < 0.4:
            QTest.keyClick(control, self.random.choice([Key.Key_Home, Key.Key_End]))
        elif isinstance(control, QSlider | QSplitterHandle):
            self._drag(control, self._spot(control))
        elif isinstance(control, QAbstractButton):
            QTest.mouseClick(control, LEFT, pos=QPoint(8, control.height() // 2))
        else:
            target = control.viewport() if isinstance(control, QAbstractItemView) else control
            QTest.mouseClick(target, LEFT, pos=self._spot(target))
            for editor in target.findChildren(QLineEdit):
                if editor.isVisible():
                    self._type(editor, self.random.choice(TYPED))

    def _type(self, box, text):
        self.log.append(f"  type {text}")
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, text)
        QTest.keyClick(box, Key.Key_Return)

    def _any_key(self, _):
        QApplication.clipboard().setText(self.random.choice(TABLES))
        self._key(*self.random.choice(KEYS))

    def _key(self, key, modifiers=Held.NoModifier):
        target = QApplication.focusWidget() or QApplication.activeModalWidget() or self.window
        self._note("key", target, f"{key.name} {modifiers.name}")
        QTest.keyClick(target, key, modifiers)

    def _use_menu(self, surface):
        menus = [action.menu() for action in surface.menuBar().actions()]
        menus += [surface.export_menu] * 2
        menu = self.random.choice([each for each in menus if each.isEnabled()])
        menu.popup(surface.pos())
        self._pick_from(menu)

    def _pick_from(self, menu):
        offered = [a for a in menu.actions() if a.isEnabled() and a.text() not in ("", "&Quit")]
        if not offered:
            menu.close()
            return
        action = self.random.choice(offered)
        self._note("pick", menu, action.text())
        menu.setActiveAction(action)
        if inner := action.menu():
            inner.popup(menu.pos())
            self._pick_from(inner)
            menu.close()
        else:
            QTest.keyClick(menu, Key.Key_Return)

    def _resize(self, window):
        size = self.random.choice([(1, 1), (1024, 600), (1280, 720), (1440, 860), (700, 1000)])
        self._note("resize", window, size)
        window.resize(*size)

    def _answer_dialog(self):
        """Those that block whatever opened them, so from a timer. Their answers may open more."""
        popup, modal = QApplication.activePopupWidget(), QApplication.activeModalWidget()
        if popup and modal:
            popup.close()  # such as a list of completions
        dialog = modal or popup
        if dialog is not None and not dialog.property("answered"):
            dialog.setProperty("answered", True)
            QTimer(dialog, singleShot=True, timeout=lambda: self._answer(dialog)).start(0)

    def _answer(self, dialog):
        if dialog not in (QApplication.activeModalWidget(), QApplication.activePopupWidget()):
            pass  # another has opened over it meanwhile
        elif isinstance(dialog, QFileDialog):
            opens = dialog.acceptMode() is QFileDialog.AcceptMode.AcceptOpen
            files = sorted(path for path in self.folder.iterdir() if path.is_file())
            new = f"{self.random.randrange(10**9)}{self.random.choice(['', '.svg', '.pdf'])}"
            name = self.random.choice(files) if opens else self.folder / new
            name = self.folder if dialog.fileMode() is QFileDialog.FileMode.Directory else name
            self._note("answer", dialog, name.name)
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(name))
            dialog.accept() if self.random.random() < 0.9 else dialog.reject()
        elif isinstance(dialog, QMessageBox):
            QTest.mouseClick(self.random.choice(dialog.buttons()), LEFT)
        elif dialog is self.window.top_bar.example_menu:
            self._use_control(dialog)
            dialog.close()
        elif isinstance(dialog, QMenu):
            self._pick_from(dialog)
        elif QThread.currentThread().loopLevel():  # otherwise the next actions will deal with it
            QTest.keyClick(dialog, self.random.choice([Key.Key_Return, Key.Key_Escape]))
        dialog.setProperty("answered", False)

    def _close_dialogs(self):
        while dialog := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            dialog.close()

    def _undo_everything(self, start):
        document = self.window.session.document
        self._let_go()
        self._close_dialogs()
        while self.window.lesson_player.lesson:
            self.window.teaching["leaveLesson"].trigger()
        end, edits = document.scene, document.undo_stack.index()
        for _ in range(edits):
            self.window.commands["undo"].trigger()
        assert document.scene == start, "undoing everything did not restore the start"
        for _ in range(edits):
            self.window.commands["redo"].trigger()
        assert document.scene == end, "redoing everything did not restore the end"


def main(actions, seed=0):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    warnings.simplefilter("error", RuntimeWarning)
    faulthandler.enable()
    create_application()
    faults = 0
    for round_seed in range(seed, seed + actions // ROUND):
        with TemporaryDirectory() as folder:
            try:
                Monkey(round_seed, Path(folder)).play(ROUND)
                print(f"seed {round_seed}: {ROUND} actions", flush=True)
            except AssertionError as fault:
                faults += 1
                print(f"seed {round_seed}: FAULT", fault, *fault.__notes__, sep="\n", flush=True)
    return faults


if __name__ == "__main__":
    sys.exit(bool(main(*map(int, sys.argv[1:]))))
