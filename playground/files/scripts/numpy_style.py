"""The vectorized style: each loop over points or terms is a matrix product."""

from functools import partial

from playground.files.scripts import textbook
from playground.files.scripts.recipe import (
    DescentRecipe,
    Recipe,
    assemble,
    constants,
    literal,
    loop_head,
)
from playground.model.solvers.rescaled_steps import LEAST_KINK_DISTANCE

PENALTY_STEPS = {
    None: [],
    "l2": ["new{0} -= alpha * lam * W{0}"],
    "l1": ["new{0} -= np.clip(new{0}, -alpha * lam, alpha * lam)  # a soft threshold"],
}


def script(recipe: Recipe) -> str:
    finish = partial(assemble, recipe, "with NumPy", ["", "import numpy as np"])
    if recipe.steps is None and recipe.loss.quadratic and recipe.penalty != "l1":
        return finish([*design(recipe), *_direct(recipe)], "W.tolist()")
    optimizers = ["gd", "sgd", "online", "momentum", "adam", "preconditioned", "reweighted"]
    descent = recipe.descent("numpy", optimizers)
    if textbook.suits(recipe, descent):
        return finish(textbook.with_numpy(recipe, descent), "[w.tolist()]")
    return finish([*design(recipe), *_descent(recipe, descent)], "W.tolist()")


def design(recipe: Recipe) -> list[str]:
    return [f"X = {recipe.features.numpy}", "T = np.array(targets, dtype=float)"]


def _direct(recipe: Recipe) -> list[str]:
    if not recipe.biases:
        return [
            f"lam, terms = {recipe.scene.settings.lam!r}, {recipe.features.terms}",
            "",
            "# Least squares through the origin. The penalty is a few extra rows.",
            "A = np.vstack([X, np.sqrt(len(X) * lam) * np.eye(terms)])",
            "B = np.vstack([T, np.zeros((terms, T.shape[1]))])",
            "W = np.linalg.lstsq(A, B, rcond=1e-15)[0].T",
        ]
    return [
        f"lam = {recipe.scene.settings.lam!r}",
        "",
        "# Least squares. Centring keeps the bias out of the penalty, which is a few extra rows.",
        f"F, terms = X[:, 1:], {recipe.features.terms} - 1",
        "A = np.vstack([F - F.mean(axis=0), np.sqrt(len(X) * lam) * np.eye(terms)])",
        "B = np.vstack([T - T.mean(axis=0), np.zeros((terms, T.shape[1]))])",
        "w = np.linalg.lstsq(A, B, rcond=1e-15)[0]",
        "W = np.vstack([T.mean(axis=0) - F.mean(axis=0) @ w, w]).T",
    ]


def _descent(recipe: Recipe, descent: DescentRecipe) -> list[str]:
    start, name = descent.start, descent.optimizer
    weights = literal("W", start.weights, "np.array")
    if name == "reweighted":
        weights += ".astype(float)"
    lines = [recipe.weights_comment, weights, constants(recipe, descent)]
    if name == "momentum":
        lines.append(literal("move", descent.memory[0], "np.array"))
    if name == "adam":
        lines += map(literal, ("m", "v", "k"), descent.memory, ["np.array"] * 3)
    if name == "preconditioned":
        bound = recipe.problem.objective.loss_curvature
        lines += [
            f"penalty = lam * np.diag(np.arange({recipe.features.terms}) >= {recipe.biases})",
            "# The curvature bound is A.T @ A. Inverting A, not that, keeps the digits.",
            f"A = np.vstack([X * np.sqrt({bound} / len(X)), np.sqrt(penalty)])",
            "P = np.linalg.pinv(A, rcond=1e-14)",
        ]
    if name == "reweighted":
        return [*lines, *_reweighted(recipe)]
    lines += ["", "def loss_gradient(X, T):", "    Z = X @ W.T"]
    lines += ["    " + line for line in recipe.filled(recipe.loss_code.numpy)]
    lines += ["    return dZ.T @ X / len(X)", "", *loop_head(recipe, descent)]
    if name == "preconditioned":
        return [*lines, "    W = W - alpha * (loss_gradient(X, T) + W @ penalty) @ P @ P.T"]
    if name == "adam":
        return [*lines, *("    " + line for line in _adam(recipe, descent))]
    rows = "X[batch], T[batch]" if name in ("sgd", "online") else "X, T"
    step = []
    if name == "online":
        step += [
            "Z = X @ W.T",
            *recipe.filled(recipe.loss_code.numpy),
            "pulling = np.flatnonzero(dZ.any(axis=1))  # the points whose loss has a slope",
            "batch = [pulling[step % len(pulling)] if len(pulling) else 0]",
        ]
    carried = f" + {descent['momentum']!r} * move" if name == "momentum" else ""
    penalized = "[:, 1:]" if recipe.biases else ""
    step += [
        f"new = W - alpha * loss_gradient({rows}){carried}",
        *(line.format(penalized) for line in PENALTY_STEPS[recipe.penalty]),
        "W, move = new, new - W" if name == "momentum" else "W = new",
    ]
    return [*lines, *("    " + line for line in step)]


def _adam(recipe: Recipe, descent: DescentRecipe) -> list[str]:
    beta, penalized = descent["momentum"], "[:, 1:]" if recipe.biases else ""
    slopes = {"l2": f"W{penalized}", "l1": f"np.sign(W{penalized})"}
    return [
        "g = loss_gradient(X, T)",
        *([f"g{penalized} += lam * {slopes[recipe.penalty]}"] if recipe.penalty else []),
        f"m, v, k = {beta!r} * m + (1 - {beta!r}) * g, 0.999 * v + 0.001 * g**2, k + 1",
        f"W = W - alpha * m / (1 - {beta!r}**k) / (np.sqrt(v / (1 - 0.999**k)) + 1e-8)",
    ]


def _reweighted(recipe: Recipe) -> list[str]:
    least_distance = LEAST_KINK_DISTANCE * recipe.problem.objective.scale
    return [
        f"penalty = lam * np.diag(np.arange({recipe.features.terms}) >= {recipe.biases})",
        "# The loss is max(left * (z - kink), right * (z - kink)).",
        f"kink, left, right = np.broadcast_arrays({recipe.loss_code.kink})",
        "",
        "for step in range(steps):",
        "    for k in range(len(W)):",
        "        beyond = X @ W[k] - kink[:, k]",
        f"        distance = np.maximum(abs(beyond), {least_distance!r})",
        "        curvature = (right - left)[:, k] / 2 / distance  # of a parabola above the loss",
        "        slope = curvature * beyond + (right + left)[:, k] / 2",
        "        B = X.T * curvature @ X / len(X) + penalty",
        "        gradient = slope @ X / len(X) + penalty @ W[k]",
        "        W[k] -= alpha * np.linalg.lstsq(B, gradient, rcond=1e-15)[0]",
    ]
