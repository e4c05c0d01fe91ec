"""Doing the sample homework, with its numbers worked out apart from the app."""

from pathlib import Path

import numpy as np

from playground.lessons.exercises import Exercise
from playground.lessons.personal import for_student
from playground.lessons.playing import frame_after
from playground.lessons.solution import solution_of
from playground.scene.edits import change_settings

SAMPLE_HOMEWORK = Path(__file__).parents[2] / "assets" / "samples" / "homework.lesson"


def work_of(lesson, student, is_right=True):
    own = for_student(lesson, student)
    x, y = own.pages[1].opening.scene.points.coordinates.T
    slope, bias = (
        round(float(n) + (not is_right), 3) for n in (np.polyfit(x, y, 1)[0], y.mean() / 2)
    )
    curve = change_settings(own.pages[3].opening.scene, degree=3 if is_right else 5)
    given = {
        2: (str(slope), slope),
        3: (str(bias), bias),
        5: ("It cannot rise" if is_right else "It cannot fall", None),
        6: (f"=It follows the noise in the points, thinks {student}.", None),
    }
    answers = [Exercise(own, n).answered(*answer) for n, answer in given.items()]
    return [solution_of(own, 3, frame_after(curve, play="solve")), *answers]
