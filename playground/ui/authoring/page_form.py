"""What the editor's forms share: each shows the chosen page, and edits it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFormLayout, QWidget

from playground.lessons.drafting import change_page
from playground.lessons.lesson import Page
from playground.ui.authoring.draft import Draft
from playground.ui.authoring.fields import WordsBox


class PageForm(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft = draft
        self.form = QFormLayout(self)
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.form.setContentsMargins(2, 8, 8, 2)
        self.boxes: dict[str, WordsBox] = {}
        self._is_typing = False
        draft.changed.connect(self._follow)

    @property
    def page(self) -> Page:
        return self.draft.lesson.pages[self.draft.state.page]

    def show_page(self, page: Page) -> None:
        raise NotImplementedError

    def change(self, field: object = None, **changes: Any) -> None:  # noqa: ANN401
        change = partial(change_page, index=self.draft.state.page, **changes)
        self.draft.edit(change, field=field)

    def add_box(
        self, key: str, title: str, lines: int, most: int, hint: str, write: Callable[..., None]
    ) -> None:
        """`write` is called as `change` is."""

        def typed(box: WordsBox, text: str) -> None:
            self._is_typing = True
            write(box, **{key: text[:most]})
            self._is_typing = False
            if len(text) > most:
                refusal = f"{title} is over its limit of {most:,} characters. Shorten it."
                self.draft.message.emit(refusal, True)

        self.boxes[key] = WordsBox(key, title, lines, most, typed)
        self.boxes[key].setPlaceholderText(hint)
        self.form.addRow(title, self.boxes[key])

    def show_words(self, holder: object) -> None:
        for key, box in self.boxes.items():
            box.show_text(getattr(holder, key, ""), not self._is_typing)

    def _follow(self) -> None:
        if self.draft.lesson.pages:
            self.show_page(self.page)
