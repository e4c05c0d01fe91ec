"""Watches a window for anything that a class must never see."""

import logging
import re
import sys
import traceback
from collections import defaultdict
from contextlib import ExitStack
from time import perf_counter
from unittest.mock import patch

from PySide6.QtCore import QEvent, qInstallMessageHandler
from PySide6.QtGui import QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QTextEdit

from playground.files.sharing import needed_columns
from playground.scene.examples import is_as_generated
from tests.scenes import cells_of, distinct_names

NOT_A_NUMBER = re.compile(r"(?<![a-z])(nan|inf)(?![a-z])", re.IGNORECASE)
PLATFORM_CHATTER = re.compile("This plugin does not support|OpenType support")
PATIENCE_SECONDS, MOST_COMPARED = 60, 500
KEEPS_CELLS = re.compile("Change (?!example)|Choose|Hold|Pin|End|Set|Start|Remove model|Add class")
KEEPS_OTHER_COLUMNS = re.compile("Add point|Spray|Move|Paint|Edit point|Erase|Remove point|Delete")


def cells_lost(label, before, after):
    """A change of settings or columns touches no cell. A change of points touches no column that is
    out of use."""
    if before.sample and is_as_generated(before):  # another task or seed brings other points
        return None
    if before.table is after.table or len(before.table) > MOST_COMPARED:
        return None
    old, new = cells_of(before), cells_of(after)
    if KEEPS_CELLS.match(label):
        return old != new and "the table's cells"
    if not KEEPS_OTHER_COLUMNS.match(label) or before.table.is_sketch:
        return None
    needed = needed_columns(before.data)
    spare = [name for n, name in enumerate(distinct_names(before.table)) if n not in needed]
    was = defaultdict(list)  # the rows that a counted one was split into share its id
    for n, row in zip(before.table.ids, old, strict=True):
        was[n].append([row.get(name) for name in spare])
    for n, row in zip(after.table.ids, new, strict=True):
        cells = [row.get(name) for name in spare]
        if n in was and cells not in was[n]:
            return f"the unused cells of row {n}, in {spare}, from {was[n]} to {cells}"
    return None


class Watchdog(logging.Handler):
    def __init__(self, window):
        super().__init__()
        self.window, self.faults = window, []
        self._fresh_scenes = [window.session.scene]
        window.session.document.changed.connect(self._see_scene)
        window.session.playback.frame_ready.connect(self._see_frame)

    def __enter__(self):
        draw_text = QPainter.drawText

        def watched(painter, *arguments):
            self._read(next(each for each in arguments if isinstance(each, str)))
            return draw_text(painter, *arguments)

        def edit_and_compare(label, *arguments, **named):
            before, is_done = document.scene, edit(label, *arguments, **named)
            if lost := cells_lost(label, before, document.scene):
                self.faults.append(f"{label} changed {lost}")
            return is_done

        document = self.window.session.document
        edit = document.edit
        self._undo = undo = ExitStack()
        undo.enter_context(patch.object(QPainter, "drawText", watched))
        undo.enter_context(patch.object(document, "edit", edit_and_compare))
        undo.enter_context(patch.object(sys, "excepthook", self._see_error))
        undo.callback(qInstallMessageHandler, qInstallMessageHandler(self._hear_qt))
        logging.getLogger().addHandler(self)
        undo.callback(logging.getLogger().removeHandler, self)
        return self

    def __exit__(self, *_):
        self._undo.close()

    def check(self, catch_up):
        """Without `catch_up`, the next action comes while the worker is still on this one."""
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if catch_up:
            self._catch_up()
        for kind, text in ((QLabel, "text"), (QLineEdit, "text"), (QTextEdit, "toPlainText")):
            for widget in self.window.findChildren(kind):
                if widget.isVisible():
                    self._read(getattr(widget, text)())
        assert not self.faults, "\n".join(self.faults[:3])

    def _catch_up(self):
        """With the commands sent so far: a held spray sends another at every tick."""
        playback, deadline = self.window.session.playback, perf_counter() + PATIENCE_SECONDS
        sent = playback.mailbox.revision
        while playback.frame is None or playback.frame.revision < sent:
            assert perf_counter() < deadline, f"the worker never answered command {sent}"
            QTest.qWait(1)
        if playback.scheduler.is_up_to_date:
            self._check_canvases()
        QApplication.processEvents()  # paints it

    def _check_canvases(self):
        for canvas, model in zip(
            self.window.workspace.canvases.canvases, self.window.session.scene.models, strict=True
        ):
            progress = canvas.picture.progress
            if canvas.picture.scene != model or (progress and progress.scene != model):
                self.faults.append("a canvas shows an outdated scene")

    def emit(self, record):
        self.faults.append(self.format(record))

    def _see_error(self, kind, error, trace):
        self.faults.append("".join(traceback.format_exception(error)))

    def _hear_qt(self, kind, context, text):
        if not PLATFORM_CHATTER.search(text):
            self.faults.append(f"Qt: {text}\n{''.join(traceback.format_stack(limit=5)[:-1])}")

    def _read(self, text):
        if NOT_A_NUMBER.search(text):
            self.faults.append(
                f"on screen: {text}\n{''.join(traceback.format_stack(limit=5)[:-1])}"
            )

    def _see_scene(self, scene, continues_gesture):
        """Within one drag a frame may trail the pointer."""
        self._fresh_scenes = [*self._fresh_scenes, scene] if continues_gesture else [scene]

    def _see_frame(self, frame):
        if not any(frame.scene is scene for scene in self._fresh_scenes):
            self.faults.append("a frame came from an outdated scene")
        if any(each.step > each.history[-1].step for each in frame.progresses):
            self.faults.append("a run is past the end of its history")
