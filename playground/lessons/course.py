"""The built-in lessons, in teaching order."""

from functools import cache
from pathlib import Path

from playground.lessons.lesson import Lesson, is_lesson_file, read_lesson
from playground.limits import InputError

FOLDER = Path(__file__).with_name("built_in")
PARTS = {
    "Fitting a line": (
        "forecast", "gradient-descent", "slope", "learning-rate", "sgd", "momentum", "two-inputs",
        "vectorization",
    ),
    "Curves and overfitting": ("polynomials", "validation", "regularization", "collinear"),
    "Two classes": ("half-spaces", "rain", "logic-gates", "xor", "losses", "same-update"),
    "Many classes": ("softmax", "regions", "precipitation", "multi-label"),
    "How good, and how sure": ("goodness-of-fit", "uncertainty", "outliers", "categories"),
    "Choosing a model": ("bias-variance", "cross-validation", "lasso", "roc", "margins"),
    "Beyond a straight line": ("features", "counts"),
}  # fmt: skip
NAMES = tuple(name for names in PARTS.values() for name in names)


@cache
def built_in(name: str) -> Lesson:
    if name not in NAMES:
        raise InputError(f"There is no lesson “{name}”. Choose from: {', '.join(NAMES)}.")
    return read_lesson(FOLDER / f"{name}.lesson")


def is_built_in(lesson: Lesson) -> bool:
    return lesson.path is not None and lesson.path.parent == FOLDER


def neighbour(lesson: Lesson, way: int) -> Lesson | None:
    """The built-in lesson after this one, or with −1 before it."""
    if lesson.name not in NAMES or built_in(lesson.name) is not lesson:
        return None
    index = NAMES.index(lesson.name) + way
    return built_in(NAMES[index]) if 0 <= index < len(NAMES) else None


def find_lesson(name: str) -> Lesson:
    """A built-in one, or a file."""
    return read_lesson(Path(name)) if is_lesson_file(name) else built_in(name.lower())


def find_page(address: str, needs_scene: bool = False) -> tuple[Lesson, int]:
    """Find a lesson and page from NAME[:PAGE], where NAME may be a file. The page comes back
    counted from 0."""
    name, colon, number = address.rpartition(":")
    is_stated = colon and not is_lesson_file(address)
    lesson = find_lesson(name if is_stated else address)
    pictured = [n for n, script in enumerate(lesson.document.page, 1) if not script.text_only]
    if not is_stated:
        number = str(pictured[0]) if needs_scene and pictured else "1"
    pages = len(lesson.pages)
    if number not in map(str, range(1, pages + 1)):
        raise InputError(f"“{lesson.name}” has no page “{number}”: it has pages 1 to {pages}.")
    if needs_scene and int(number) not in pictured:
        raise InputError(f"Page {number} of “{lesson.name}” is text alone, and has no model.")
    return lesson, int(number) - 1
