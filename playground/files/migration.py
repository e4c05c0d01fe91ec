"""Keeping a model that was saved before format 3 as it was trained and shown."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from msgspec.structs import replace as replace_fields

from playground.files.scene_format import FIRST_PANELS, STILL_PICTURE, Arrangement
from playground.scene.framing import Framing
from playground.scene.scene import Scene
from playground.scene.terms import INTERCEPT


def with_old_terms(settings: dict[str, Any], scene: Scene) -> dict[str, Any]:
    """Dropping the intercept did not give a category's first level a term, so that goes too."""
    dropped = settings.get("drop")
    named = zip(scene.column_names, scene.levels, strict=False)
    baselines = [f"{name}={levels[0]}" for name, levels in named if levels]
    if not (baselines and isinstance(dropped, list | tuple) and INTERCEPT in dropped):
        return settings
    return settings | {"drop": [*dropped, baselines[0]]}


def with_old_scaling(scene: Scene, has_table: bool) -> Scene:
    """A table was scaled by all its rows. It stays so until another share is held out."""
    if any(model.settings.drop for model in scene.models):
        scene = replace(scene, centres_only_whole_models=True)
    if not len(scene.points):
        return scene
    framing = Framing.of(scene.points)
    if not (has_table or (scene.is_table and framing.frame_at(0) == scene.frame)):
        return scene
    shares = (model.settings.holdout for model in scene.models)
    return scaled_whole_at(replace(scene, framing=framing), shares)


def scaled_whole_at(scene: Scene, shares: Iterable[float]) -> Scene:
    assert scene.framing
    whole_at = tuple(sorted({*scene.framing.whole_at, *shares}))
    return replace(scene, framing=replace(scene.framing, whole_at=whole_at))


def as_it_looked(arrangement: Arrangement) -> Arrangement:
    """There were three panels unless others were named, no trail and no pulls."""
    return replace_fields(
        arrangement,
        show=arrangement.show | STILL_PICTURE | {"normals": True},
        panels=arrangement.panels or list(FIRST_PANELS),
        controls=arrangement.controls | {"showTerms": True},
    )
