"""The usual case, written as on the whiteboard: one output, plain descent, and a vector w."""

import re

from playground.files.scripts.recipe import DescentRecipe, Recipe, constants
from playground.model.optimizers import PLAIN_DESCENT

MATRIX_NAMES = re.compile(r"\b(dZ|Z|T|Y)\b")


def suits(recipe: Recipe, descent: DescentRecipe) -> bool:
    is_plain = (
        descent.optimizer == PLAIN_DESCENT and recipe.penalty != "l1" and not descent["decay"]
    )
    return is_plain and len(descent.start.weights) == 1


def with_loops(recipe: Recipe, descent: DescentRecipe) -> list[str]:
    penalty = [
        f"    for j in range({recipe.biases}, len(w)):",
        "        gradient[j] += lam * w[j]  # from the penalty",
    ]
    return [
        f"X = {recipe.features.loops}",
        f"w = {_start(descent)}{_bias_remark(recipe)}",
        "N = len(X)",
        constants(recipe, descent),
        "",
        "for step in range(steps):",
        "    gradient = [0.0] * len(w)",
        "    for i in range(N):",
        "        z, t = 0.0, targets[i][0]",
        "        for j in range(len(w)):",
        "            z += w[j] * X[i][j]",
        *(" " * 8 + line for line in recipe.filled(recipe.loss_code.loops)),
        "        for j in range(len(w)):",
        "            gradient[j] += dz * X[i][j] / N",
        *(penalty if recipe.penalty else ()),
        "    for j in range(len(w)):",
        "        w[j] -= alpha * gradient[j]",
    ]


def with_numpy(recipe: Recipe, descent: DescentRecipe) -> list[str]:
    of_vectors = MATRIX_NAMES.sub(lambda name: name[0].lower(), recipe.loss_code.numpy)
    penalized = "[1:]" if recipe.biases else ""
    penalty = [f"    gradient{penalized} += lam * w{penalized}  # from the penalty"]
    return [
        f"X = {recipe.features.numpy}",
        "t = np.array(targets)[:, 0]",
        f"w = np.array({_start(descent)}){_bias_remark(recipe)}",
        "N = len(X)",
        constants(recipe, descent),
        "",
        "for step in range(steps):",
        "    z = X @ w",
        *("    " + line for line in recipe.filled(of_vectors)),
        "    gradient = X.T @ dz / N",
        *(penalty if recipe.penalty else ()),
        "    w = w - alpha * gradient",
    ]


def _start(descent: DescentRecipe) -> str:
    return repr(descent.start.weights[0].tolist())


def _bias_remark(recipe: Recipe) -> str:
    return "  # the bias comes first" if recipe.biases else ""
