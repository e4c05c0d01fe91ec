"""A page's words, and how they will read."""

from PySide6.QtCore import Qt

from playground.lessons.lesson import Page
from playground.lessons.lesson_format import MOST_FORMULA, MOST_NOTES, MOST_PROSE, MOST_TITLE
from playground.lessons.prose import pieces
from playground.ui.authoring.draft import Draft
from playground.ui.authoring.fields import WordsBox, choices_in
from playground.ui.authoring.page_form import PageForm
from playground.ui.teaching.lesson_bar import TypesetFormula
from playground.ui.widgets.basic import row, timer
from playground.ui.widgets.prose import Prose

FIELDS = {
    "title": ("Title", 1, MOST_TITLE, ""),
    "text": (
        "Text",
        5,
        MOST_PROSE,
        "Two or three sentences. You can write **bold**, lists, and maths: $w_1 x^2$",
    ),
    "text_after": ("After the click", 2, MOST_PROSE, "Other text, if the click makes that untrue."),
    "formula": ("Formula", 1, MOST_FORMULA, r"LaTeX, shown beside the text: \frac{1}{2} (y - t)^2"),
    "ask": ("Vote", 2, MOST_PROSE, "A question for the class to vote on, before you click."),
    "answer": ("Answer", 2, MOST_PROSE, "Shown only after you click."),
    "notes": ("Your notes", 3, MOST_NOTES, "For the lecturer’s screen alone."),
}
PREVIEW_AFTER_SECONDS = 0.3


class WordsForm(PageForm):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        for key, field in FIELDS.items():
            self.add_box(key, *field, self.change)
        self.choices = WordsBox(
            "voteChoices", "The vote’s choices", 3, MOST_PROSE, self._take_choices
        )
        self.choices.setPlaceholderText("One on each line, for a student at home to pick from.")
        self.form.insertRow([*FIELDS].index("answer"), "Choices", self.choices)
        self.preview, self.formula = Prose(Qt.AlignmentFlag.AlignVCenter), TypesetFormula()
        self._reads_as = row(self.preview, self.formula)
        self._reads_as.setStretch(0, 1)
        self.form.addRow("The maths", self._reads_as)
        self._soon = timer(self, PREVIEW_AFTER_SECONDS, self._show_preview)

    def show_page(self, page: Page) -> None:
        self.show_words(page.script)
        self.form.setRowVisible(self.choices, bool(page.script.ask))
        if page.script.choices != choices_in(self.choices.toPlainText()):
            self.choices.show_text("\n".join(page.script.choices), replaces_excess=True)
        self._soon.start()

    def _take_choices(self, box: WordsBox, text: str) -> None:
        self.change(box, choices=choices_in(text))

    def _show_preview(self) -> None:
        if not self.draft.lesson.pages:
            return
        script = self.page.script
        words = " ".join(getattr(script, key) for key in FIELDS if key != "formula")
        parts = [each.typed for each in pieces(words) if each.latex]
        self.form.setRowVisible(self._reads_as, bool(parts or script.formula))
        if not self.formula.show_latex(script.formula, 1.0, self.width() / 2):
            parts.append("The formula cannot be typeset, and will be shown as it is written.")
        self.preview.setText("  │  ".join(parts))
