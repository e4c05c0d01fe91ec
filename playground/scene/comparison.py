"""Several models on the same points: pinning them, and naming what sets each apart."""

from collections.abc import Sequence
from dataclasses import replace

from playground.limits import MAX_MODELS, InputError
from playground.notation import number
from playground.scene.scene import Pin, Scene
from playground.scene.settings import OFFERED


def with_models(scene: Scene, models: Sequence[Pin], current: int) -> Scene:
    if len(models) > MAX_MODELS:
        raise InputError(f"The limit is {MAX_MODELS} models at once.")
    chosen, others = models[current], (*models[:current], *models[current + 1 :])
    current_model = replace(scene, settings=chosen.settings, start=chosen.start)
    return replace(current_model, pinned=others, current=current)


def pin(scene: Scene) -> Scene:
    """Keep the current model as it is, and go on with a copy of it, which comes last."""
    models = pins_of(scene)
    return with_models(scene, [*models, models[scene.current]], len(models))


def unpin(scene: Scene, index: int) -> Scene:
    models = pins_of(scene)
    del models[index]
    return with_models(scene, models, min(scene.current - (index < scene.current), len(models) - 1))


def for_optimum(scene: Scene) -> Scene:
    """The scene without whatever makes no difference to the current model's optimum."""
    settings = scene.settings.changed(alpha=None, optimizer="gd")
    return replace(unpin_all(scene), settings=settings, start=None, held=())


def unpin_all(scene: Scene) -> Scene:
    return replace(scene, pinned=(), current=0)


def choose(scene: Scene, index: int) -> Scene:
    """Make another model the one that the controls change."""
    return with_models(scene, pins_of(scene), index)


def pins_of(scene: Scene) -> list[Pin]:
    return [Pin(model.settings, model.start) for model in scene.models]


def model_names(scene: Scene) -> list[str]:
    """For each model, the settings in which the models differ, or if need be its start."""
    models = scene.models
    names = [name for name in OFFERED if name != "formula"]
    descriptions = [[_description(model, name) for model in models] for name in names]
    differing = [words for words in descriptions if len(set(words) - {""}) > 1]
    if len(set(zip(*differing, strict=True))) < len(models) and len({*map(_start, models)}) > 1:
        differing.append([*map(_start, models)])
    if not differing:
        return ["current" if model is scene else "pinned" for model in models]
    return [", ".join(filter(None, words)) for words in zip(*differing, strict=True)]


def _description(model: Scene, name: str) -> str:
    """A model's setting in words. It is empty if the setting does not apply to that model."""
    settings = model.settings
    if name == "degree" and settings.formula:
        name = "formula"
    return "" if settings.why_not(name) else settings.declared(name).described(settings[name])


def _start(model: Scene) -> str:
    if model.start is None:
        return "from 0"
    (first, *others), biases = model.start.weights, model.basis.biases
    has_more = len(first) > biases + 2 or bool(others)
    weights = [*map(number, first[biases : biases + 2]), *["…"] * has_more]
    listed = f"({', '.join(weights)})" if len(weights) > 1 else "".join(weights)
    stated = [f"w = {listed}"] if weights else []
    return "from " + ", ".join([*stated, *(f"b = {number(bias)}" for bias in first[:biases])])
