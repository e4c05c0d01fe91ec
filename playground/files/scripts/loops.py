"""The style with no libraries: one number at a time."""

from playground.files.scripts.recipe import Recipe, assemble, hyperparameters, literal

SIGMOID = "y = [(1 + math.tanh(zk / 2)) / 2 for zk in z]  # the sigmoid"
Y_MINUS_T = "dz = [yk - tk for yk, tk in zip(y, t)]"
DERIVATIVES = {
    "squared": ["dz = [zk - tk for zk, tk in zip(z, t)]"],
    "cross-entropy": [SIGMOID, Y_MINUS_T],
    "softmax": [
        "e = [math.exp(zk - max(z)) for zk in z]",
        "y = [ek / sum(e) for ek in e]  # the softmax",
        Y_MINUS_T,
    ],
    "sigmoid-squared": [SIGMOID, "dz = [(yk - tk) * yk * (1 - yk) for yk, tk in zip(y, t)]"],
    "hinge": ["dz = [1 - 2 * tk if (2 * tk - 1) * zk < 1 else 0 for zk, tk in zip(z, t)]"],
    "zero-one": ["dz = [0 for zk in z]  # the 0-1 loss is flat"],
}
NEW_WEIGHT = {
    None: ["new = W[k][j] + change"],
    "l2": ["new = (1 - alpha * lam if j > 0 else 1) * W[k][j] + change"],
    "l1": [
        "new = W[k][j] + change",
        "if j > 0:  # a soft threshold",
        "    new = math.copysign(max(abs(new) - alpha * lam, 0), new)",
    ],
}


def script(recipe: Recipe) -> str:
    descent = recipe.descent("loops", ["gd", "momentum"])
    start, heavy = descent.start, descent.optimizer == "momentum"
    update = [
        "change = -alpha * gradient[k][j]" + " + 0.9 * move[k][j]" * heavy,
        *NEW_WEIGHT[recipe.penalty],
        *["move[k][j] = new - W[k][j]"] * heavy,
        "W[k][j] = new",
    ]
    last_move = 0 * start.weights if start.last_move is None else start.last_move
    body = [
        "X = [[math.prod(x**p for x, p in zip(row, term)) for term in powers] for row in inputs]",
        "# A row for each output, with the bias first.",
        literal("W", start.weights),
        *[literal("move", last_move)] * heavy,
        hyperparameters(recipe, descent),
        "",
        "for step in range(steps):",
        "    gradient = [[0.0] * len(powers) for row in W]",
        "    for features, t in zip(X, targets):",
        "        z = [sum(w * f for w, f in zip(row, features)) for row in W]",
        *(" " * 8 + line for line in DERIVATIVES[recipe.loss]),
        "        for k in range(len(W)):",
        "            for j in range(len(powers)):",
        "                gradient[k][j] += dz[k] * features[j] / len(X)",
        "    for k in range(len(W)):",
        "        for j in range(len(powers)):",
        *(" " * 12 + line for line in update),
    ]
    return assemble(recipe, "with plain loops", ["import math"], body, "W")
