"""Wherever the app says “converged”, exact arithmetic must agree: for every loss, penalty and
optimizer, on tame points and on badly scaled ones."""

from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog

from playground.cli.commands import main
from playground.live.trainer import Trainer
from playground.model.losses import LOSSES
from playground.model.optimizers import OPTIMIZERS
from playground.model.penalties import PENALTIES
from playground.model.tasks import Task
from playground.scene.edits import change_settings
from playground.scene.settings import Scale
from playground.training.fit import fit
from playground.training.problems import build_problem
from playground.training.run import Run
from playground.training.status import Status
from tests.exact import Cost
from tests.extra_loss import Ramp
from tests.scenes import clouds, scene_from_arrays

CLASSES = np.array([0, 0, 1, 0, 1, 2, 1, 2, 0, 2])
WIGGLE = 7 * np.arange(10) % 11
COUNT = np.arange(10.0)
TABLES = {  # x, the degree, the scaling, and the unit of regression's targets
    "tame": (COUNT / 5 - 0.9, 2, Scale.UNIT, 1),
    "an outlier": (np.append(COUNT[:-1], 1e6), 2, Scale.UNIT, 1e6),
    "a far outlier": (np.append(COUNT[:-1], 1e9), 3, Scale.NONE, 1),
    "years": (1990 + 3 * COUNT, 6, Scale.NONE, 1),
    "tiny": (1e-7 * COUNT, 2, Scale.NONE, 1e-6),
    "repeats": (1e5 * (COUNT // 4), 3, Scale.NONE, 1),
}
SOLVABLE = [
    pytest.param(task, loss, id=f"{task}-{loss.name}")
    for loss in LOSSES
    for task in loss.tasks
    if not (loss.flat or loss.only_separates)
]


@pytest.fixture(autouse=True)
def extra_losses(monkeypatch):
    monkeypatch.setattr("playground.model.losses.LOSSES", [*LOSSES, Ramp()])


def excess_in(scene):
    """From weights to how far above the minimum they are, against what there is to learn."""
    settings, problem = scene.settings, build_problem(scene)
    name = "softmax" if settings.task is Task.MULTICLASS else settings.loss.name
    frame = scene.ranges[: settings.inputs] if settings.scale is Scale.UNIT else None
    x, t = problem.training.x, problem.objective.targets
    cost = Cost(x, t, settings.degree, frame, name, settings.penalty, settings.lam)
    excess = cost.local_excess if name == "sigmoid-squared" else cost.excess
    return lambda weights: excess(weights) / (problem.cost_scale or 1)


@np.errstate(all="ignore")
def descended(solved, scene):
    """As `fit` takes its steps, but with the optimum that has been found already."""
    run = Run(solved.problem, scene)
    run.optimum = solved.optimum
    run.take(300, lambda: run.is_at_rest)
    return run


@pytest.mark.parametrize(("task", "loss"), SOLVABLE)
@pytest.mark.parametrize(("penalty", "lam"), [("l2", 0.0), *product(PENALTIES, [0.01])])
@pytest.mark.parametrize("table", TABLES)
def test_converged_means_optimal(task, loss, penalty, lam, table):
    x, degree, scale, unit = TABLES[table]
    targets = {
        Task.REGRESSION: unit * WIGGLE,
        Task.BINARY: CLASSES % 2,
        Task.MULTICLASS: CLASSES,
        Task.MULTILABEL: np.column_stack([CLASSES == 0, WIGGLE > 4]),
    }[task]
    degree = min(degree, 3) if task.has_row_per_class else degree
    scene = scene_from_arrays(
        x, targets, task, loss=loss.name, degree=degree, scale=scale, penalty=penalty, lam=lam
    )
    solved, excess = fit(scene), excess_in(scene)
    if solved.status is Status.CONVERGED:
        assert excess(solved.model.weights) < 2e-6
    elif solved.status is Status.SEPARABLE:
        assert loss.may_lack_minimum and not lam
    elif table == "tame":
        assert solved.status is Status.STALLED and not loss.convex
    for optimizer in OPTIMIZERS:
        if not scene.settings.changed(optimizer=optimizer).conflict:
            run = descended(solved, change_settings(scene, optimizer=optimizer))
            if run.verdict is Status.CONVERGED:
                assert excess(run.now.weights) < (2e-6 if loss.smooth else 1.02e-4)


def test_the_oracle_sees_a_wrong_answer():
    scene = scene_from_arrays(COUNT, WIGGLE, Task.REGRESSION, degree=2)
    best, excess = fit(scene).model.weights, excess_in(scene)
    assert abs(excess(best)) < 1e-12
    assert excess(best + np.array([0.1, 0, 0])) == pytest.approx(0.01 / WIGGLE.var())


def test_the_hinge_separates_despite_a_far_point():
    result = fit(scene_from_arrays([1, 2, 3, 4, 1e6], [0, 0, 1, 1, 1], Task.BINARY, loss="hinge"))
    assert result.status is Status.CONVERGED and result.cost < 1e-9
    np.testing.assert_allclose(result.model.in_user_units.weights, [[-5, 2]], rtol=1e-2)


def test_the_hinge_matches_a_linear_program_on_spread_out_points():
    for seed in range(100):
        random = np.random.default_rng(seed)
        x, t = np.exp(4 * random.normal(size=8)), random.permutation(8) % 2
        result = fit(scene_from_arrays(x, t, Task.BINARY, loss="hinge"))
        margins = (2 * t - 1)[:, None] * np.column_stack([np.ones(8), x])
        limits = [(None, None)] * 2 + [(0, None)] * 8
        program = linprog(
            [0, 0, *[1 / 8] * 8], -np.hstack([margins, np.eye(8)]), -np.ones(8), bounds=limits
        )
        assert result.status is Status.CONVERGED
        assert result.cost == pytest.approx(program.fun, abs=1e-7)


def test_unscaled_years_say_that_the_optimum_was_not_reached(table, fit_json, capsys):
    path = table("x,y\n" + "".join(f"{1990 + i},{7 * i % 11}\n" for i in range(30)))
    assert fit_json(path, "--degree", 6)["rmse"] == pytest.approx(2.958, abs=5e-4)
    assert fit_json(path, "--degree", 6, "--scale", "none")["status"] == "stopped"
    assert fit_json(path, "--degree", 3, "--scale", "none")["status"] == "converged"
    main(["fit", str(path), "--degree", "6", "--scale", "none"])
    assert "the optimum was not reached" in capsys.readouterr().out


def test_inputs_that_really_are_alike_still_converge():
    celsius = np.round(np.random.default_rng(0).uniform(0, 30, 10), 1)
    x = np.column_stack([celsius + 273.15, celsius])
    assert (
        fit(scene_from_arrays(x, WIGGLE, Task.REGRESSION, scale=Scale.NONE)).status
        is Status.CONVERGED
    )


@pytest.mark.parametrize(("loss", "kind"), [("ramp", "no-method"), ("zero-one", "flat")])
@pytest.mark.parametrize("penalty", PENALTIES)
def test_where_no_solver_fits_there_is_no_optimum_to_show(loss, kind, penalty):
    trainer = Trainer()
    trainer.set_scene(clouds(20, 2, spread=0.8, binary_loss=loss, penalty=penalty, lam=0.01))
    trainer.solve()
    trainer.step_forward()
    frame = trainer.frame()
    assert kind in [notice.kind for notice in frame.notices]
    assert frame.progress.goal is None and frame.status is not Status.CONVERGED
