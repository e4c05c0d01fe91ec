"""Several models on the same points: pinning them, and naming what sets each apart."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from playground.limits import MAX_MODELS, InputError
from playground.model.optimizers import OPTIMIZERS
from playground.scene.scene import Pin, Scene
from playground.scene.settings import TASK_TITLES, Scale, Task


def with_models(scene: Scene, models: Sequence[Pin], current: int) -> Scene:
    if len(models) > MAX_MODELS:
        raise InputError(f"The limit is {MAX_MODELS} models at once.")
    chosen, others = models[current], (*models[:current], *models[current + 1 :])
    return replace(
        scene, settings=chosen.settings, start=chosen.start, pinned=others, place=current
    )


def pin(scene: Scene) -> Scene:
    """Keep the current model as it is, and go on with a copy of it, which comes last."""
    models = pins_of(scene)
    return with_models(scene, [*models, models[scene.place]], len(models))


def unpin(scene: Scene, index: int) -> Scene:
    models = pins_of(scene)
    del models[index]
    return with_models(scene, models, min(scene.place - (index < scene.place), len(models) - 1))


def unpin_all(scene: Scene) -> Scene:
    return replace(scene, pinned=(), place=0)


def choose(scene: Scene, index: int) -> Scene:
    """Make another model the one that the controls change."""
    return with_models(scene, pins_of(scene), index)


def pins_of(scene: Scene) -> list[Pin]:
    return [Pin(model.settings, model.start) for model in scene.models]


def model_names(scene: Scene) -> list[str]:
    """For each model, the settings in which the models differ."""
    models = scene.models
    descriptions = ([describe(model) for model in models] for describe in _DESCRIBERS)
    differing = [words for words in descriptions if len(set(words) - {""}) > 1]
    if not differing:
        return ["current" if model is scene else "pinned" for model in models]
    return [", ".join(filter(None, words)) for words in zip(*differing, strict=True)]


def _figure(value: float) -> str:
    return f"{value:g}".replace("e-0", "e-").replace("-", "−")


def _start(model: Scene) -> str:
    if model.start is None:
        return "from 0"
    weights = [float(f"{weight:.3g}") for row in model.start.weights for weight in row]
    return f"from ({', '.join(map(_figure, weights[:3]))}{', …' * (len(weights) > 3)})"


# An empty description means that the setting does not apply to that model.
_DESCRIBERS: tuple[Callable[[Scene], str], ...] = (
    lambda m: TASK_TITLES[m.settings.task],
    lambda m: "1 input" if m.settings.inputs == 1 else "2 inputs",
    lambda m: f"degree {m.settings.degree}",
    lambda m: m.settings.loss.title if m.settings.task is Task.BINARY else "",
    lambda m: f"λ = {_figure(m.settings.lam)}",
    lambda m: m.settings.penalty.upper(),
    lambda m: OPTIMIZERS[m.settings.optimizer].title,
    lambda m: f"α = {_figure(m.settings.alpha)}" if m.settings.alpha else "default α",
    lambda m: "scaled" if m.settings.scale is Scale.UNIT else "not scaled",
    lambda m: f"r = {_figure(m.settings.threshold)}" if m.settings.has_threshold else "",
    lambda m: f"{_figure(100 * m.settings.holdout)} % held out",
    _start,
)
