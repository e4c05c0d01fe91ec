"""Every loss with every kind of feature: its derivatives, and that all that shows it agrees."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import special

from playground.api.request import Request
from playground.api.source import load_source
from playground.cli import main
from playground.cli.arguments import fit_parser
from playground.geometry.curve import curve_pixels, prediction_pixels
from playground.geometry.field import logit_field
from playground.geometry.section import Section
from playground.geometry.viewport import Viewport
from playground.model.bases import BASES
from playground.model.expressions import FUNCTIONS
from playground.model.losses import LOSSES
from playground.model.tasks import Task
from playground.scene.scene import TARGET
from playground.training.fit import fit
from tests.files.test_exports import run_script
from tests.model.test_losses import finite_differences

FEATURES = {
    **{kind.name: ["--inputs", "a,b", "--basis", kind.name, "--degree", "2"] for kind in BASES},
    **{
        f"{kind.name} of a category": ["--inputs", "a,g", "--basis", kind.name, "--degree", "2"]
        for kind in BASES
    },
    "fewer powers": ["--inputs", "a,b", "--degree", "2", "--drop", "1,b"],
    "fewer bumps": ["--inputs", "a,b", "--basis", "gaussian", "--degree", "2", "--drop", "1,bump2"],
    "functions": " + ".join(f"{name}({'ab'[n % 2]} / 3)" for n, name in enumerate(FUNCTIONS)),
    "arithmetic": "I(a / b) + I(a^b) + I(-a - b^1.5) + a:b",
    "products": "0 + poly(a, 2) * C(g, base='q') + log(a):b",
}  # fmt: skip
TARGETS = {
    Task.REGRESSION: "n",
    Task.BINARY: "yes",
    Task.MULTICLASS: "kind",
    Task.MULTILABEL: "kind",
}
LINKS = {  # written apart from the app's; any other loss predicts z itself
    "poisson": np.exp,
    "cross-entropy": special.expit,
    "sigmoid-squared": special.expit,
    "softmax": lambda z: special.softmax(z, axis=0),
}
STEPS = 6
every_loss = pytest.mark.parametrize(
    ("task", "loss"),
    [pytest.param(task, loss, id=f"{task}-{loss.name}") for loss in LOSSES for task in loss.tasks],
)
every_feature = pytest.mark.parametrize("feature", FEATURES)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    random = np.random.default_rng(0)
    a, b = random.uniform([2, 1], [9, 3], (30, 2)).T.round(3)
    counts, noisy = random.poisson(np.exp(a / 4)), a + random.normal(size=30)
    columns = (a, b, np.tile(list("pqr"), 10), counts, 1 * (noisy > 5), np.digitize(noisy, [4, 7]))
    lines = ["a,b,g,n,yes,kind", *(",".join(map(str, row)) for row in zip(*columns, strict=True))]
    path = tmp_path_factory.mktemp("every") / "table.csv"
    path.write_text("\n".join(lines))
    return path


def arguments_for(path, task, loss, feature):
    terms, target = FEATURES[feature], TARGETS[task]
    terms = (
        ["--formula", f"{target} ~ {terms}"]
        if isinstance(terms, str)
        else [*terms, "--target", target]
    )
    return [str(path), *terms, "--task", task, "--loss", loss.name, "--steps", str(STEPS)]


def trained(arguments):
    return fit(load_source(Request.of(vars(fit_parser().parse(arguments)))).scene, STEPS)


@every_loss
@every_feature
def test_derivatives_match_finite_differences(task, loss, feature, path):
    result = trained(arguments_for(path, task, loss, feature))
    objective, basis, x = result.problem.objective, result.problem.basis, result.problem.training.x
    weights = np.random.default_rng(1).normal(size=result.now.weights.shape) / 2
    expected = finite_differences(objective.cost, weights)
    np.testing.assert_allclose(objective.evaluate(weights)[1].ravel(), expected, atol=1e-6)
    z, t = weights @ objective.design, objective.targets
    for row, nudge in enumerate(1e-6 * np.eye(len(z))[:, :, None]):
        change = (loss.predict(z + nudge) - loss.predict(z - nudge))[row] / 2e-6
        np.testing.assert_allclose(loss.link.slope(z)[row], change, atol=1e-6)
        bends = (loss.derivative(z + nudge, t) - loss.derivative(z - nudge, t)) / 2e-6
        for other, bend in enumerate(bends if loss.smooth else ()):
            mixed = loss.mixed_derivatives(z, t).get((min(row, other), max(row, other)), 0)
            found = loss.second_derivative(z, t)[row] if row == other else mixed
            np.testing.assert_allclose(found, bend, atol=1e-6)
    for along, nudge in enumerate(1e-6 * np.eye(len(x))[:, :, None]):
        change = weights @ (basis.design(x + nudge) - basis.design(x - nudge)) / 2e-6
        np.testing.assert_allclose(basis.slopes(weights, x, [along])[0], change, atol=1e-6)


@every_loss
@every_feature
def test_the_curve_the_score_and_the_scripts_agree_with_predict(
    task, loss, feature, path, fit_json, capsys
):
    arguments = arguments_for(path, task, loss, feature)
    result = trained(arguments)
    scene, x, t = result.scene, result.problem.training.x, result.problem.objective.targets

    def predicted(places):
        def text(place):
            return ",".join(
                scene.levels_of(n)[int(v)] if scene.levels_of(n) else repr(v)
                for n, v in enumerate(place)
            )

        report = fit_json(*arguments, *(f"--predict={text(place)}" for place in places.T.tolist()))
        return report, np.transpose(report["predictions"])

    report, y = predicted(x)
    if task is Task.REGRESSION:
        assert report["rmse"] == pytest.approx(np.sqrt(np.mean((y - t) ** 2)))
    elif loss.gives_probabilities:
        chosen = y >= (y.max(axis=0) if task is Task.MULTICLASS else 0.5)
        right = (chosen == t).all(axis=0) if task is Task.MULTICLASS else chosen == t
        assert report["accuracy"] == pytest.approx(right.mean())

    section = Section.of(replace(scene, axes=(0, TARGET)), result.now.weights)
    view = Viewport(2, 9, -1000, 1000, 30, 2000)
    drawn = prediction_pixels(section, view) if task.has_classes else [curve_pixels(section, view)]
    curves = np.array([view.to_data(line) for (line,) in drawn])
    np.testing.assert_allclose(
        curves[..., 1], predicted(section.inputs_at(curves[0]))[1], atol=1e-9
    )

    link = LINKS.get("softmax" if task is Task.MULTICLASS else loss.name, lambda z: z)
    in_user_units = result.model.in_user_units.basis.design(x)
    for style in ("loops", "numpy"):
        assert main(["code", *arguments, "--style", style]) == 0
        weights = run_script(capsys.readouterr().out, capsys)
        np.testing.assert_allclose(weights, report["weights"], atol=1e-10)
        np.testing.assert_allclose(link(weights @ in_user_units), y, atol=1e-9)


@every_feature
def test_the_quick_features_are_the_plain_ones(feature, path):
    basis = trained(arguments_for(path, Task.BINARY, LOSSES[0], feature)).problem.basis
    u = np.random.default_rng(0).uniform(-1, 1, (basis.scaling.variables, 9))
    np.testing.assert_allclose(basis.quick_features(u), basis.features(u), rtol=1e-13)


@every_feature
def test_the_shading_has_the_logits_of_its_places(feature, path):
    result = trained(arguments_for(path, Task.MULTICLASS, LOSSES[1], feature))
    section, view = Section.of(result.scene, result.now.weights), Viewport(2, 9, 1, 2, 70, 40)
    section = replace(section, axes=(0, 1))
    field = logit_field(section, view, 10.0)
    places = view.to_data(np.stack(np.meshgrid(field.columns, field.rows), axis=-1))
    np.testing.assert_allclose(field.logits.reshape(3, -1), section.logits(places), atol=1e-10)


@pytest.mark.parametrize(
    ("feature", "place"),
    [
        ("polynomial", "4,2"),
        ("fewer powers", "4,2"),
        ("functions", "4,2"),
        ("arithmetic", "4,2"),
        ("polynomial of a category", "4,r"),
        ("products", "4,r,2"),
    ],
)
def test_each_weight_is_on_the_term_that_its_name_says(feature, place, path, fit_json):
    report = fit_json(*arguments_for(path, Task.BINARY, LOSSES[0], feature), "--predict", place)
    code = f"[{', '.join(report['terms'])}]".replace("^", "**")
    for level in "pqr":
        code = code.replace(f"g={level}", str(int(level == "r")))
    values = eval(code, {"a": 4, "b": 2, "I": float} | {n: getattr(np, n) for n in FUNCTIONS})
    logit = np.dot(report["weights"][0], values)
    assert special.expit(logit) == pytest.approx(report["predictions"][0][0])


@pytest.mark.parametrize(
    "loss", [loss for loss in LOSSES if loss.smooth], ids=lambda loss: loss.title
)
def test_a_loss_starts_where_its_link_predicts_the_mean(loss):
    t = np.eye(3)[:, [0, 0, 0, 1, 2, 2]]
    np.testing.assert_allclose(loss.predict(loss.start(t))[:, 0], t.mean(axis=1))
