"""The menu bar."""

from functools import partial

from PySide6.QtWidgets import QMainWindow, QMenu

from playground.ui.storage.scene_files import SceneFiles
from playground.ui.teaching.commands import TeachingActions
from playground.ui.window import help as help_boxes
from playground.ui.window.actions import Actions
from playground.ui.window.appearance_menu import AppearanceActions


def fill_menus(
    window: QMainWindow,
    main: Actions,
    teach: TeachingActions,
    appearance: AppearanceActions,
    files: SceneFiles,
    export: QMenu,
) -> None:
    keys = main.add(
        "keys", "&Mouse and keys", ["F1", "?"], "", partial(help_boxes.show_keys, window)
    )
    about = main.add("about", "&About", "", "", partial(help_boxes.show_about, window))
    menus = {
        "&File": [
            [main.open, files.recent_menu.menuAction(), files.recover_action],
            [main.save, main.save_as, export.menuAction()],
            [main.quit],
        ],
        "&Edit": [
            [main.undo, main.redo],
            [*main.tools, main.key_pointer],
            [main.paste, main.clear],
        ],
        "E&xamples": [main.examples],
        "&Train": [main.tasks, [main.play, main.step, main.back, main.reset, main.solve]],
        "Tea&ch": [
            [teach.lessons, teach.forward, teach.back, teach.restore, teach.leave],
            [teach.pin, teach.next_model, teach.unpin],
            [teach.present],
        ],
        "&View": [
            [main.fit, main.zoom_in, main.zoom_out, main.equal_axes, main.set_axes],
            [main.panels],
            [appearance.theme_menu.menuAction(), appearance.size_menu.menuAction()],
        ],
        "&Help": [[keys, about]],
    }
    for title, groups in menus.items():
        menu = window.menuBar().addMenu(title)
        for group in groups:
            menu.addSeparator()
            menu.addActions(group)
