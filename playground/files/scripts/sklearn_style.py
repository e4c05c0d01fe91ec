"""The scikit-learn style, which goes straight to the optimum."""

from playground.files.scripts.numpy_style import DESIGN
from playground.files.scripts.recipe import CannotExpress, Recipe, assemble

ROWS = "np.column_stack([model.intercept_, np.atleast_2d(model.coef_)])"


def script(recipe: Recipe) -> str:
    module, estimator = _estimator(recipe)
    if recipe.steps is not None:
        raise CannotExpress("scikit-learn finds the optimum; it cannot take a number of steps.")
    if recipe.problem.degree == 0:
        raise CannotExpress("scikit-learn needs at least one feature, and degree 0 has none.")
    recipe.require_optimum()
    body = [*DESIGN, f"lam, N = {recipe.scene.settings.lam!r}, len(X)", "", "def fit(target):"]
    body += [
        f"    model = {estimator}",
        *_strength(recipe),
        "    model.fit(X[:, 1:], target)",
        f"    return {ROWS}",
        "",
    ]
    if recipe.loss != "softmax":
        body.append("W = np.vstack([fit(column) for column in T.T])")
    elif len(recipe.problem.classes) == 2:
        body += [
            "# For two classes it gives one row: the second logit minus the first.",
            "W = fit(T[:, 1]) * [[-0.5], [0.5]]",
        ]
    else:
        free = "W[:, 0] -= W[:, 0].mean()" if recipe.penalty else "W -= W.mean(axis=0)"
        body += ["W = fit(T.argmax(axis=1))", f"{free}  # a shift of all logits changes nothing"]
    imports = [
        "",
        "import numpy as np",
        f"from sklearn.{module} import {estimator.partition('(')[0]}",
    ]
    return assemble(recipe, "with scikit-learn 1.8 or newer", imports, body, "W.tolist()")


def _strength(recipe: Recipe) -> list[str]:
    """Of logistic regression's penalty."""
    if recipe.loss not in ("cross-entropy", "softmax"):
        return []
    # Two rows of ±w/2 have half the L2 penalty of the one row w.
    halved = (recipe.loss, len(recipe.problem.classes), recipe.penalty) == ("softmax", 2, "l2")
    alpha = ("N * lam / 2" if halved else "N * lam") if recipe.penalty else "0.0"
    return [
        '    if hasattr(model, "alpha"):  # from version 1.10',
        f"        model.alpha = {alpha}",
        "    else:",
        f"        model.C = {f'1 / ({alpha})' if recipe.penalty else 'np.inf'}",
    ]


def _estimator(recipe: Recipe) -> tuple[str, str]:
    loss, penalty = recipe.loss, recipe.penalty
    if loss == "squared":
        return "linear_model", {
            None: "LinearRegression(tol=1e-15)",
            "l2": 'Ridge(alpha=N * lam, solver="svd")',
            "l1": "Lasso(alpha=lam, tol=1e-12, max_iter=10**6)",
        }[penalty]
    if loss in ("cross-entropy", "softmax"):
        options = 'l1_ratio=1, solver="saga"' if penalty == "l1" else 'solver="newton-cg"'
        return "linear_model", f"LogisticRegression({options}, tol=1e-10, max_iter=10**5)"
    if loss == "hinge" and penalty == "l2":
        return "svm", 'SVC(kernel="linear", C=1 / (N * lam), tol=1e-9)'
    exception = ", except with an L2 penalty above 0" if loss == "hinge" else ""
    raise CannotExpress(f"scikit-learn has no model for the {loss} loss{exception}.")
