"""The style with no libraries: one number at a time."""

from playground.files.scripts import textbook
from playground.files.scripts.recipe import Recipe, assemble, constants, literal, loop_head

TITLE = "with plain loops"
NEW_WEIGHT = {
    None: ["new = W[k][j] + change"],
    "l2": ["new = (1 - alpha * lam if j >= {} else 1) * W[k][j] + change"],
    "l1": [
        "new = W[k][j] + change",
        "if j >= {}:  # a soft threshold",
        "    new = math.copysign(max(abs(new) - alpha * lam, 0), new)",
    ],
}


def script(recipe: Recipe) -> str:
    descent = recipe.descent("loops", ["gd", "momentum"])
    if textbook.suits(recipe, descent):
        return assemble(recipe, TITLE, [], textbook.with_loops(recipe, descent), "[w]")
    terms = recipe.features.terms
    start = [literal("W", descent.start.weights)]
    change = "change = -alpha * gradient[k][j]"
    new_weight = [line.format(recipe.biases) for line in NEW_WEIGHT[recipe.penalty]]
    if descent.optimizer == "momentum":
        start.append(literal("move", descent.memory[0]))
        change += f" + {descent['momentum']!r} * move[k][j]"
        new_weight.append("move[k][j] = new - W[k][j]")
    update = [change, *new_weight, "W[k][j] = new"]
    body = [
        f"X = {recipe.features.loops}",
        recipe.weights_comment,
        *start,
        constants(recipe, descent),
        "",
        *loop_head(recipe, descent),
        f"    gradient = [[0.0] * {terms} for row in W]",
        "    for features, its_targets in zip(X, targets):",
        "        logits = [sum(w * f for w, f in zip(row, features)) for row in W]",
        "        for k, (z, t) in enumerate(zip(logits, its_targets)):",
        *(" " * 12 + line for line in recipe.filled(recipe.loss_code.loops)),
        f"            for j in range({terms}):",
        "                gradient[k][j] += dz * features[j] / len(X)",
        "    for k in range(len(W)):",
        f"        for j in range({terms}):",
        *(" " * 12 + line for line in update),
    ]
    return assemble(recipe, TITLE, [], body, "W")
