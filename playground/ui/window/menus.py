"""The menu bar."""

from functools import partial
from typing import TYPE_CHECKING

from playground.ui.window import help as help_boxes

if TYPE_CHECKING:
    from playground.ui.window.main_window import MainWindow


def fill_menus(window: "MainWindow") -> None:
    main, teach, appearance, files = (
        window.commands,
        window.teaching,
        window.appearance_actions,
        window.files,
    )
    keys = main.add(
        "keys", "&Mouse and keys", ["F1", "?"], "", partial(help_boxes.show_keys, window)
    )
    about = main.add("about", "&About", "", "", partial(help_boxes.show_about, window))
    menus = {
        "&File": [
            [main.open, files.recent_menu.menuAction(), files.recover_action],
            [main.save, main.save_as, window.export_menu.menuAction()],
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
