"""The vectorized style: each loop over points or terms is a matrix product."""

from playground.files.scripts.recipe import (
    Descent,
    Recipe,
    assemble,
    batch_loop,
    hyperparameters,
    literal,
)

DESIGN = [
    "X = np.prod(np.array(inputs, dtype=float)[:, None] ** np.array(powers), axis=2)",
    "T = np.array(targets, dtype=float)",
]
SIGMOID = "Y = (1 + np.tanh(Z / 2)) / 2  # the sigmoid"
DERIVATIVES = {
    "squared": ["dZ = Z - T"],
    "cross-entropy": [SIGMOID, "dZ = Y - T"],
    "softmax": [
        "E = np.exp(Z - Z.max(axis=1, keepdims=True))",
        "Y = E / E.sum(axis=1, keepdims=True)  # the softmax",
        "dZ = Y - T",
    ],
    "sigmoid-squared": [SIGMOID, "dZ = (Y - T) * Y * (1 - Y)"],
    "hinge": ["dZ = (1 - 2 * T) * ((2 * T - 1) * Z < 1)"],
    "zero-one": ["dZ = 0 * Z  # the 0-1 loss is flat"],
}
PENALTY_STEPS = {
    None: [],
    "l2": ["new[:, 1:] -= alpha * lam * W[:, 1:]"],
    "l1": ["new[:, 1:] -= np.clip(new[:, 1:], -alpha * lam, alpha * lam)  # a soft threshold"],
}


def script(recipe: Recipe) -> str:
    if recipe.steps is None and recipe.loss == "squared" and recipe.penalty != "l1":
        body = _direct(recipe)
    else:
        body = _descent(
            recipe, recipe.descent("numpy", ["gd", "sgd", "momentum", "preconditioned"])
        )
    return assemble(
        recipe, "with NumPy", ["", "import numpy as np"], [*DESIGN, *body], "W.tolist()"
    )


def _direct(recipe: Recipe) -> list[str]:
    return [
        f"lam = {recipe.scene.settings.lam!r}",
        "",
        "# Least squares. Centring keeps the bias out of the penalty, which is a few extra rows.",
        "F, terms = X[:, 1:], len(powers) - 1",
        "A = np.vstack([F - F.mean(axis=0), np.sqrt(len(X) * lam) * np.eye(terms)])",
        "B = np.vstack([T - T.mean(axis=0), np.zeros((terms, T.shape[1]))])",
        "w = np.linalg.lstsq(A, B, rcond=1e-15)[0]",
        "W = np.vstack([T.mean(axis=0) - F.mean(axis=0) @ w, w]).T",
    ]


def _descent(recipe: Recipe, descent: Descent) -> list[str]:
    start, name = descent.start, descent.optimizer
    lines = [
        "# A row for each output, with the bias first.",
        literal("W", start.weights, "np.array"),
        hyperparameters(recipe, descent),
    ]
    if name == "momentum":
        lines.append(
            literal(
                "move",
                0 * start.weights if start.last_move is None else start.last_move,
                "np.array",
            )
        )
    if name == "preconditioned":
        bound = recipe.problem.objective.loss.curvature_bound
        lines += [
            "penalty = lam * np.diag(np.arange(len(powers)) > 0)",
            "# The curvature bound is A.T @ A. Inverting A, not that, keeps the digits.",
            f"A = np.vstack([X * np.sqrt({bound} / len(X)), np.sqrt(penalty)])",
            "P = np.linalg.pinv(A, rcond=1e-14)",
        ]
    lines += ["", "def loss_gradient(X, T):", "    Z = X @ W.T"]
    lines += ["    " + line for line in (*DERIVATIVES[recipe.loss], "return dZ.T @ X / len(X)")]
    lines += [
        "",
        *(batch_loop(recipe, descent) if name == "sgd" else ["for step in range(steps):"]),
    ]
    if name == "preconditioned":
        return [*lines, "    W = W - alpha * (loss_gradient(X, T) + W @ penalty) @ P @ P.T"]
    rows = "X[batch], T[batch]" if name == "sgd" else "X, T"
    step = [
        f"new = W - alpha * loss_gradient({rows})" + " + 0.9 * move" * (name == "momentum"),
        *PENALTY_STEPS[recipe.penalty],
        "W, move = new, new - W" if name == "momentum" else "W = new",
    ]
    return [*lines, *("    " + line for line in step)]
