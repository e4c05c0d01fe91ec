"""How large a model may be, if it is to be fitted many times over beside the window's own."""

from playground.limits import MAX_STUDIED_ENTRIES, InputError
from playground.scene.scene import Scene


def is_small(scene: Scene) -> bool:
    return len(scene.points) * scene.basis.size <= MAX_STUDIED_ENTRIES


def require_small(scene: Scene) -> None:
    if not is_small(scene):
        size = f"{len(scene.points):,} points × {scene.basis.size} terms"
        limit = f"the limit of {MAX_STUDIED_ENTRIES // 10**6} million"
        raise InputError(f"This takes many fits, and {size} are over {limit}. Use fewer terms.")
