"""What the clicker does on a page, what is hidden until then, and which controls stay."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout

from playground.files.scene_file import Saved
from playground.lessons.drafting import change_to_on_click
from playground.lessons.lesson import CONTROLS, Page
from playground.scene.settings import OFFERED
from playground.ui.authoring.draft import Draft
from playground.ui.authoring.page_form import PageForm
from playground.ui.widgets.basic import STRETCH, DropDown, button, check_box, label, row

OPENS = {False: "as it looked when it was added", True: "before any training"}
PLAYS = {
    "run": "trains until it comes to rest",
    "step": "takes one step",
    "solve": "jumps to the best fit",
    "none": "does not train",
}
HIDES = {
    "results": "the best fit, and sweeps",
    "panels": "those, all panels, and the score",
    "model": "all that, and the model",
    "nothing": "nothing",
}
OTHER_CONTROLS = {"shading": "Shading", "view": "View", "points": "Point tools", "axes": "Axes"}
COLUMNS = 3


class ClickerForm(PageForm):
    def __init__(self, draft: Draft, capture: Callable[[], Saved]) -> None:
        super().__init__(draft)
        self._capture = capture
        self.opens = DropDown("opens", OPENS, self._take_opening)
        self.plays = DropDown("plays", PLAYS, lambda play: self.change(play=play))
        self.hides = DropDown("hides", HIDES, lambda hide: self.change(hide=hide))
        self.change_text = label()
        tip = "The click swaps the page’s scene for the one that is in the window now."
        then = button("Use the window’s scene", "thenScene", tip, run=self._change_to_current)
        self.no_change = button("Nothing", "thenNothing", run=lambda: self.change(then=None))
        grid, self.controls = QGridLayout(), dict[str, QCheckBox]()
        for index, name in enumerate(CONTROLS):
            box = check_box(OTHER_CONTROLS.get(name) or OFFERED[name].label, f"keep-{name}")
            box.clicked.connect(self._take_controls)
            grid.addWidget(box, *divmod(index, COLUMNS))
            self.controls[name] = box
        for title, choice in (
            ("The page opens", self.opens), ("While it asks, it hides", self.hides),
            ("A click", self.plays),
        ):  # fmt: skip
            choice.setAccessibleName(title)
            self.form.addRow(title, choice)
        self.form.addRow(
            "First it changes to", row(self.change_text, STRETCH, then, self.no_change)
        )
        self.form.addRow(label("CONTROLS THAT STAY WHILE PRESENTING", "heading"))
        self.form.addRow(grid)

    def show_page(self, page: Page) -> None:
        script = page.script
        saved = self.draft.lesson.scenes.get(script.scene)
        self.setEnabled(saved is not None)
        self.form.setRowVisible(self.opens, saved is not None and any(saved.checkpoints))
        self.opens.show_value(script.rewind)
        self.plays.show_value(script.play)
        self.hides.show_value(page.hidden)
        self.change_text.setText("another scene" if script.then else "nothing")
        self.no_change.setVisible(script.then is not None)
        for name, box in self.controls.items():
            box.setChecked(name in script.controls)

    def _take_opening(self, rewind: bool) -> None:
        """A page is rewound in order to watch it learn."""
        play = self.page.script.play
        self.change(rewind=rewind, play="run" if rewind and play == "none" else play)

    def _change_to_current(self) -> None:
        self.draft.edit(
            partial(change_to_on_click, index=self.draft.state.page, saved=self._capture())
        )

    def _take_controls(self) -> None:
        self.change(controls=[name for name, box in self.controls.items() if box.isChecked()])
