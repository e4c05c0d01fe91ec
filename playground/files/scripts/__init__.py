"""Short scripts that reproduce a scene's weights, in four styles."""

from playground.files.scripts import loops, numpy_style, sklearn_style, torch_style
from playground.files.scripts.recipe import CannotExpress, Recipe

__all__ = ["STYLES", "CannotExpress", "Recipe"]

STYLES = {
    "loops": loops.script,
    "numpy": numpy_style.script,
    "sklearn": sklearn_style.script,
    "torch": torch_style.script,
}
