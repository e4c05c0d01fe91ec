"""What the user has just changed."""

from playground.names import counted
from playground.scene.scene import Scene
from playground.scene.settings import OFFERED
from playground.scene.view_options import ViewOptions
from playground.ui.speech.run import sentences

MOST_SETTINGS = 2  # more are changed by a new example, and would be a long list


def describe_edit(name: str, before: Scene, after: Scene) -> str:
    old, new = before.settings, after.settings
    changed = [
        setting.described(new[key])
        for key, setting in OFFERED.items()
        if new.task in setting.tasks and setting.section and new[key] != old[key]
    ]
    if new.task is not old.task:
        changed = [OFFERED["task"].described(new.task)]
    count = counted(len(after.points), "point") * (len(after.points) != len(before.points))
    return sentences(name, *changed[:MOST_SETTINGS], count)


def describe_options(before: ViewOptions, after: ViewOptions, scene: Scene) -> str:
    told = []
    if after.point_class != before.point_class and after.point_class < len(scene.class_names):
        told.append(f"New points are of class {scene.class_names[after.point_class]}")
    if after.tool is not before.tool:
        told.append(f"The tool is {after.tool.name.lower()}")
    if after.is_users_turn != before.is_users_turn:
        told.append("It is your turn" if after.is_users_turn else "Your turn is over")
    return sentences(*told)
