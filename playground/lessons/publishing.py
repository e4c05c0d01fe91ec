"""The students' copy of a lesson: one file, without what only the lecturer should have."""

from dataclasses import replace
from pathlib import Path

from msgspec.structs import replace as replace_fields

from playground.files.sharing import FOR_STUDENTS
from playground.lessons.identity import what_it_asks
from playground.lessons.lesson import Lesson
from playground.lessons.lesson_format import MOST_TITLE, WrittenPage
from playground.lessons.writing import save_lesson
from playground.limits import InputError


def publish_lesson(path: Path, lesson: Lesson, with_answers: bool) -> str:
    """Returns what was left out."""
    lesson = lesson.common or lesson
    if lesson.path and path.exists() and lesson.path.exists() and path.samefile(lesson.path):
        raise InputError(f"Publishing to {path.name} would replace your own copy, and its notes.")
    columns = save_lesson(path, _for_students(lesson, with_answers), FOR_STUDENTS)
    lacking = "no speaker’s notes"
    if any(script.question for script in lesson.document.page):
        lacking += ", no marking key"
    if not with_answers:
        lacking += " and no answers"
    return f"It has {lacking}. {columns}".rstrip()


def _for_students(lesson: Lesson, with_answers: bool) -> Lesson:
    scripts = [_without_secrets(script, with_answers) for script in lesson.document.page]
    # The run of a scene that is always rewound is never shown, and may end at the answer.
    shown_as_saved = {script.scene for script in scripts if not script.rewind}
    scenes = {
        name: saved if name in shown_as_saved else replace(saved, checkpoints=())
        for name, saved in lesson.scenes.items()
    }
    # The text of a typed table may hold titles, remarks and rows that are not used.
    typed = {name: data for name, data in lesson.document.scenes.items() if not data.table}
    # Students see its title, whatever the copy is called.
    title = lesson.title[:MOST_TITLE]
    document = replace_fields(lesson.document, title=title, page=scripts, scenes=typed)
    return replace(lesson, document=document, scenes=scenes)


def _without_secrets(script: WrittenPage, with_answers: bool) -> WrittenPage:
    question = script.question and replace_fields(
        script.question, key=None, asks=what_it_asks(script)
    )
    challenge = script.challenge and replace_fields(script.challenge, solution=None)
    script = replace_fields(script, notes="", question=question, challenge=challenge)
    if with_answers:
        return script
    challenge = challenge and replace_fields(challenge, solved="")
    return replace_fields(script, answer="", right=0, challenge=challenge)
