"""Keeping a model that was saved in an older format as it was trained and shown."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace as replace_fields

from playground.files.scene_format import FIRST_PANELS, STILL_PICTURE, WEIGHT_ARROWS, Arrangement
from playground.scene.describing import with_spans
from playground.scene.scene import Scene
from playground.scene.span import KeptRanges
from playground.scene.terms import INTERCEPT

if TYPE_CHECKING:
    from playground.files.old_format import OldScene

SIGNS_BEFORE_A_TERM = re.compile(
    r"""`(?:[^`\\]|\\.)*`|"(?:[^"\\]|\\.)*"|([-+−][-+−\s]*[-+−])(?!\s*\d)"""
)


def with_old_signs(settings: dict[str, Any]) -> dict[str, Any]:
    """Before version 4, a + -b was read as a - b."""

    def one_sign(found: re.Match[str]) -> str:
        return "+-"[len(re.findall("[-−]", found[1])) % 2] if found[1] else found[0]

    formula = settings.get("formula")
    if not isinstance(formula, str):
        return settings
    return settings | {"formula": SIGNS_BEFORE_A_TERM.sub(one_sign, formula)}


def with_old_terms(settings: dict[str, Any], scene: Scene) -> dict[str, Any]:
    """Before version 3, dropping the intercept did not give a category's first level a term, so
    that goes too."""
    dropped = settings.get("drop")
    named = zip(scene.column_names, scene.levels, strict=False)
    baselines = [f"{name}={levels[0]}" for name, levels in named if levels]
    if not (baselines and isinstance(dropped, list | tuple) and INTERCEPT in dropped):
        return settings
    return settings | {"drop": [*dropped, baselines[0]]}


def with_old_scaling(scene: Scene, old: "OldScene") -> Scene:
    """Before version 3, a table was scaled by all its rows, and no input was centred once a term
    was dropped. Version 3 noted where that still held."""
    shares = {model.settings.holdout for model in scene.models}
    whole_at = old.framing.whole_at if old.framing else ()
    drops = any(model.settings.drop for model in scene.models)
    if old.version < 3 and len(scene.points) and scene.is_named and not scene.sample:
        measured = replace(scene, data=with_spans(scene.data))
        if measured.ranges_at(0) == scene.ranges_at(0) or old.dataset:
            spans = zip(
                scene.data.selection.inputs, measured.data.inputs, scene.ranges, strict=False
            )
            headings = {n: {"span": replace(c.span, whole=ends)} for n, c, ends in spans}
            scene, whole_at = replace(scene, data=measured.data.described(headings)), (*shares,)
    is_uncentred = drops if old.version < 3 else old.centres_only_whole_models
    return with_ranges_kept(scene, whole_at, {0, *shares} if is_uncentred else ())


def with_ranges_kept(
    scene: Scene, whole_at: Iterable[float], uncentred_at: Iterable[float]
) -> Scene:
    """Work out the older scaling at these held-out shares, and store it."""
    kept, inputs = scene.data.kept_ranges, len(scene.data.inputs)
    whole_at = {*whole_at, *(each.holdout for each in kept if not each.for_fewer_terms)} - {0}
    uncentred_at = {*uncentred_at, *(each.holdout for each in kept if each.for_fewer_terms)}
    whole = tuple(KeptRanges(share, scene.ranges[:inputs]) for share in sorted(whole_at))
    scene = replace(scene, data=replace(scene.data, kept_ranges=whole))
    sizes = {
        share: [max(-low, high) for low, high in scene.ranges_at(share)] for share in uncentred_at
    }
    uncentred = (KeptRanges(s, tuple((-n, n) for n in sizes[s]), True) for s in sorted(sizes))
    return replace(scene, data=replace(scene.data, kept_ranges=(*uncentred, *whole)))


def as_it_looked(arrangement: Arrangement, version: int) -> Arrangement:
    """Before version 4 each class had its arrow. Before version 3 there were three panels unless
    others were named, no trail and no pulls."""
    if version == 3:
        return replace_fields(arrangement, show=WEIGHT_ARROWS | arrangement.show)
    return replace_fields(
        arrangement,
        show=arrangement.show | STILL_PICTURE | {"normals": True},
        panels=arrangement.panels or list(FIRST_PANELS),
        controls=arrangement.controls | {"showTerms": True},
    )
