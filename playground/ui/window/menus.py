"""The menu bar."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu

from playground.model.tasks import Task
from playground.scene.examples import EXAMPLES
from playground.scene.view_options import Tool

MENUS = {  # the names of commands and submenus, with a separator at each |
    "&File": "open recent recover | save saveAs exportMenu | quit",
    "&Edit": f"undo redo | cut copy paste clear selectAll | {' '.join(Tool)} keyPointer typePoints",
    "E&xamples": " ".join(EXAMPLES),
    "&Train": f"{' '.join(Task)} | play pause step back reset solve | yourTurn guessStep",
    "Tea&ch": "lessons nextPage previousPage goToPage restorePage leaveLesson | handIn"
    " | pin nextModel unpinAll | present presentFromStart hideModel allControls"
    " | editLesson addPage publish handout mark",
    "&View": "nextView | fit zoomIn zoomOut equalAxes setAxes | panels | theme textSize",
    "&Help": "glossary keys about",
}


def fill_menus(window: QMainWindow) -> None:
    named = {action.objectName(): action for action in window.findChildren(QAction)}
    named |= {menu.objectName(): menu.menuAction() for menu in window.findChildren(QMenu)}
    for title, names in MENUS.items():
        menu = window.menuBar().addMenu(title)
        for name in names.split():
            menu.addAction(menu.addSeparator() if name == "|" else named[name])
