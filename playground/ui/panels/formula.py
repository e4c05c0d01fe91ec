"""The model's formula, to type or to change with the mouse."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from playground.files.scene_format import Controls
from playground.formula import editing
from playground.formula.formula import Formula, Product
from playground.formula.tokens import FormulaError
from playground.limits import InputError
from playground.notation import WORDS
from playground.scene.formulas import formula_text, is_exactly_a_formula, read_for
from playground.scene.scene import Scene
from playground.scene.view_options import Veil
from playground.training.frame import Progress
from playground.ui.panels.formula_tools import FormulaTools
from playground.ui.panels.panel import Panel
from playground.ui.speech.run import sentences
from playground.ui.state.session import Session
from playground.ui.style.keys import with_native_keys
from playground.ui.widgets.basic import STRETCH, button, column, label, restyle, row, scrolling
from playground.ui.widgets.check_list import CheckList
from playground.ui.widgets.formula_box import FormulaBox

INVITATION = with_native_keys("Change it and press Enter, or use the lists below.")
ONLY_NEAR = with_native_keys("No formula says just what the model is now. Enter takes this one.")
EXAMPLES = {
    "a + b": "both",
    "a:b": "their product",
    "a * b": "both, and their product",
    "log(a)": "also exp, sqrt, abs, sin, cos",
    "I(a / b)": "any arithmetic",
    "poly(a, 3)": "a, a² and a³",
    "C(a)": "a as a category",
    ".": "every other column",
    "- a": "without a; - 1 drops the bias",
}
BIAS: Product = ()


class FormulaPanel(Panel):
    key, title = "formula", "Formula"
    terms = "term, bias, baseline"
    tip = "Choose the model’s terms: a log, a sine, one product. Type them, or pick them."
    is_editor, veiled_from = True, Veil.MODEL

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.box, self.message = FormulaBox(), label(role="caption", wrap=True)
        self.message.setObjectName("formulaMessage")
        self.box.returnPressed.connect(lambda: self._apply(self.box.text(), is_typed=True))
        self.tools = FormulaTools(self._apply_edited)
        self.products = CheckList[Product]("formulaTerms", "Terms", self._switch, 6)
        self._formula = Formula(())
        tip = "Leave the formula, and let the degree set the terms again."
        self._back = button("Use the degree", "useDegree", tip, "link", lambda: self._apply(""))
        heading = row(label("TERMS", "heading"), STRETCH, self._back)
        parts = (self.tools, heading, self.products, label("HOW TO WRITE THEM", "heading"))
        content = QWidget()
        written, meant = (
            label("\n".join(side), "caption") for side in (EXAMPLES, EXAMPLES.values())
        )
        examples = row(written, 8, meant, STRETCH)
        content.setLayout(column(*parts, examples, STRETCH, margins=(0, 4)))
        self.setLayout(column(self.box, self.message, scrolling(content), spacing=3))
        self.setFocusProxy(self.box)
        self._figure = self.box
        self._shown: object = None
        session.follow_setup(self._show_scene)

    def controls(self) -> Controls:
        """Its lists show the scene, which is saved anyway."""
        return {}

    def apply_controls(self, controls: Controls) -> None:
        pass

    def refresh(self) -> None:
        self._show_scene(self.session.scene)

    def tell(self, progress: Progress) -> str:
        return sentences(f"The formula is {self.box.text()}", self.message.text())

    def _show_scene(self, scene: Scene) -> None:
        shown = (scene.terms, scene.chosen.selection, scene.chosen.names)
        if shown != self._shown and self.isVisible():
            self._shown = shown
            self._show_formula(scene)

    def _show_formula(self, scene: Scene) -> None:
        names = scene.chosen.names
        self.box.names = [*filter(None, names)]
        self.box.setText(formula_text(scene))
        self.box.setCursorPosition(0)
        self._back.setVisible(bool(scene.settings.formula))
        try:
            self._formula = formula = read_for(scene, self.box.text())
        except InputError as refusal:
            self._say(str(refusal), is_mistake=True)
            self.tools.setEnabled(False)
            return
        self._say(formula.remark or (INVITATION if is_exactly_a_formula(scene) else ONLY_NEAR))
        self.tools.setEnabled(True)
        self.tools.show_formula(scene, formula)
        titles = {
            product: WORDS.times.join(factor.written(names, WORDS) for factor in product)
            for product in sorted(formula.products, key=len)
        }
        ticked = [*titles, BIAS] if formula.has_intercept else [*titles]
        self.products.show_entries({BIAS: "intercept (bias)"} | titles, ticked)

    def _say(self, text: str, is_mistake: bool = False) -> None:
        self.message.setText(text)
        restyle(self.message, "tone", "mistake" if is_mistake else "")

    def _switch(self, product: Product, is_wanted: bool) -> None:
        if product == BIAS:
            self._apply_edited(editing.with_intercept(self._formula, is_wanted))
        else:
            self._apply_edited(editing.without_term(self._formula, product))

    def _apply_edited(self, formula: Formula) -> None:
        self._apply(formula.written(self.session.scene.chosen.names))

    def _apply(self, text: str, is_typed: bool = False) -> None:
        """What was typed stays in the box until it has been put right."""
        try:
            self.session.set_formula(text)
        except InputError as refusal:
            if not is_typed:
                self._show_formula(self.session.scene)
            elif isinstance(refusal, FormulaError):
                self.box.setFocus(Qt.FocusReason.OtherFocusReason)
                self.box.point_at(refusal.start, refusal.end)
            self._say(getattr(refusal, "sentence", str(refusal)), is_mistake=True)
        else:
            self._show_formula(self.session.scene)
            if is_typed:
                self.box.end(False)
