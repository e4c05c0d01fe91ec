"""The scikit-learn style, which goes straight to the optimum."""

import numpy as np

from playground.files.scripts.numpy_style import design
from playground.files.scripts.recipe import CannotExpress, Recipe, assemble

NARROWEST_MARGIN = 300  # as the points’ extent over the margin
ROWS = "np.column_stack([model.intercept_, np.atleast_2d(model.coef_)])"
UNTIL_NOT_ALL_ZERO = [
    "    for attempt in range(200):  # saga stops whenever a pass leaves every weight at 0",
    "        model.set_params(warm_start=True, random_state=attempt).fit(X[:, 1:], target)",
    "        if model.coef_.any():",
    "            break",
    "    else:  # they really are 0, and the bias alone gives each class its share",
    "        logs = np.log(np.bincount(target.astype(int)))",
    "        model.intercept_ = logs if len(logs) > 2 else np.diff(logs)",
]


def script(recipe: Recipe) -> str:
    module, estimator = _estimator(recipe)
    if recipe.steps is not None:
        raise CannotExpress("scikit-learn finds the optimum; it cannot take a number of steps.")
    recipe.require_features("scikit-learn")
    optimum = recipe.require_optimum()
    sizes = np.linalg.norm(optimum.weights) * np.abs(optimum.objective.design).max()
    if recipe.loss.only_separates and sizes > NARROWEST_MARGIN:
        raise CannotExpress(
            "The gap between the classes is too narrow for scikit-learn’s single-precision solver. "
            "Use another style, with a number of steps."
        )
    body = [
        *design(recipe),
        f"lam, N = {recipe.scene.settings.lam!r}, len(X)",
        "",
        "def fit(target):",
        f"    model = {estimator}",
    ]
    if estimator.startswith("Logistic"):
        body += _strength(recipe)
    if recipe.biases:
        body += UNTIL_NOT_ALL_ZERO if "saga" in estimator else ["    model.fit(X[:, 1:], target)"]
        body += [f"    return {ROWS}", ""]
    elif module == "svm":
        raise CannotExpress(
            f"scikit-learn’s {estimator[:3]} always has a bias, and here that is dropped."
        )
    else:
        fitted = "model.set_params(fit_intercept=False).fit(X, target)"
        body += [f"    return np.atleast_2d({fitted}.coef_)", ""]
    if not recipe.loss.ignores_shift:
        body.append("W = np.vstack([fit(column) for column in T.T])")
    elif len(recipe.problem.classes) == 2:
        body += [
            "# For two classes it gives one row: the second logit minus the first.",
            "W = fit(T[:, 1]) * [[-0.5], [0.5]]",
        ]
    else:
        free = "W[:, 0] -= W[:, 0].mean()" if recipe.penalty else "W -= W.mean(axis=0)"
        body.append("W = fit(T.argmax(axis=1))")
        if recipe.biases or not recipe.penalty:
            body.append(f"{free}  # a shift of all logits changes nothing")
    imports = [
        "",
        "import numpy as np",
        f"from sklearn.{module} import {estimator.partition('(')[0]}",
    ]
    return assemble(recipe, "with scikit-learn 1.8 or newer", imports, body, "W.tolist()")


def _strength(recipe: Recipe) -> list[str]:
    """The lines that set the strength of logistic regression's penalty."""
    # Two rows of ±w/2 have half the L2 penalty of the one row w.
    has_two = len(recipe.problem.classes) == 2
    halved = recipe.loss.ignores_shift and has_two and recipe.penalty == "l2"
    alpha = ("N * lam / 2" if halved else "N * lam") if recipe.penalty else "0.0"
    return [
        '    if hasattr(model, "alpha"):  # from version 1.10',
        f"        model.alpha = {alpha}",
        "    else:",
        f"        model.C = {f'1 / ({alpha})' if recipe.penalty else 'np.inf'}",
    ]


def _estimator(recipe: Recipe) -> list[str]:
    """The estimator's module, and the call that makes it."""
    known = recipe.loss_code.sklearn
    if recipe.penalty not in known:
        cases = (f"an {name.upper()} penalty above 0" if name else "λ = 0" for name in known)
        exception = f", except with {' or '.join(cases)}" if known else ""
        name = recipe.loss.name
        raise CannotExpress(
            f"scikit-learn has no model for the {name} loss as it is here{exception}."
        )
    return recipe.filled(known[recipe.penalty])[0].split(".", 1)
