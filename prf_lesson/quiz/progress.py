"""What a learner has done, what is still missing, and which sections to revisit."""

import re
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..files import kit_folder
from .attempts import Answers, Attempt
from .challenges import CHALLENGES
from .exercises import EXERCISES
from .toml_bank import usable_bank

# The tasks of each lesson's core path, as {lesson: {heading: ids}}. A test holds them to the
# notebooks.
CORE_PATH: dict[str, dict[str, list[str]]] = {
    file.stem: tomllib.loads(file.read_text(encoding="utf-8"))
    for file in sorted(Path(__file__).with_name("core_path").glob("*.toml"))
}
LAST_OF_MAIN_CLASS = "04"  # the later lessons are optional


@dataclass(frozen=True)
class Task:
    """A question, an exercise or a challenge, with this learner's attempts at it."""

    lesson: str
    section: str
    attempts: list[Attempt]
    is_marked: bool = True
    is_check: bool = False  # whether it belongs to the pre-check or the post-check

    @property
    def is_done(self) -> bool:
        takes_any_answer = self.is_check or not self.is_marked
        return any(attempt.correct or takes_any_answer for attempt in self.attempts)

    @property
    def is_still_missed(self) -> bool:
        return self.is_marked and {attempt.correct for attempt in self.attempts} == {False}


@dataclass(frozen=True)
class Standing:
    lesson: str
    done: int
    total: int
    missing: dict[str, int]  # heading: how many tasks of the core path are open there
    further: int  # tasks done beyond the core path
    revisit: list[str]

    @property
    def is_optional(self) -> bool:
        return self.lesson > LAST_OF_MAIN_CLASS


@dataclass(frozen=True)
class Progress:
    answers: Answers
    lessons: list[Standing]  # those begun
    checks: list[tuple[bool | None, bool | None]]  # each topic's first answers, before and after

    @property
    def not_begun(self) -> list[str]:
        """The lessons of the main class that have no answer yet."""
        return [lesson for lesson in self._unanswered if lesson <= LAST_OF_MAIN_CLASS]

    @property
    def on_offer(self) -> list[str]:
        """The optional lessons that have no answer yet."""
        return [lesson for lesson in self._unanswered if lesson > LAST_OF_MAIN_CLASS]

    @property
    def _unanswered(self) -> list[str]:
        return sorted(CORE_PATH.keys() - {standing.lesson for standing in self.lessons})


def progress_of(answers: Answers) -> Progress:
    tasks = {}
    for id, q in usable_bank().items():
        attempts = answers.at("question", id)
        tasks[id] = Task(q.counts_under, q.section, attempts, q.is_marked, q.is_check)
    sections = {("exercise", id): exercise.section for id, exercise in EXERCISES.items()}
    sections |= {("challenge", id): challenge.section for id, challenge in CHALLENGES.items()}
    for (kind, id), section in sections.items():
        lesson = section.split()[0]
        tasks[id] = Task(lesson, section, answers.at(kind, id))
    begun = {task.lesson for task in tasks.values() if task.attempts}
    lessons = [_standing(lesson, tasks) for lesson in CORE_PATH if lesson in begun]
    return Progress(answers, lessons, _checks(answers))


def _checks(answers: Answers) -> list[tuple[bool | None, bool | None]]:
    """Each topic's first answers. A teacher may have given a topic more than one post-check."""

    def first(ids: list[str]) -> bool | None:
        return next((a.correct for a in answers.attempts if a.id in ids), None)

    twins: defaultdict[str, list[str]] = defaultdict(list)
    for question in usable_bank().values():
        if question.pair:
            twins[question.pair].append(question.id)
    return [(first([precheck]), first(ids)) for precheck, ids in twins.items()]


def _standing(lesson: str, tasks: dict[str, Task]) -> Standing:
    headings = CORE_PATH[lesson]
    core = {id for ids in headings.values() for id in ids}
    own = {id: task for id, task in tasks.items() if task.lesson == lesson}
    done = {id for id, task in tasks.items() if task.is_done}
    not_done = {heading: set(ids) - done for heading, ids in headings.items()}
    missing = {heading: len(ids) for heading, ids in not_done.items() if ids}
    further = (own.keys() & done) - core
    revisit = sorted({task.section for task in own.values() if task.is_still_missed}, key=_place)
    return Standing(lesson, len(core & done), len(core), missing, len(further), revisit)


@cache
def _place(section: str) -> tuple[str, int, str]:
    """A section's lesson, and how far down in that notebook its heading stands."""
    lesson, _, heading = section.partition(" ")
    notebooks = kit_folder().glob("notebooks/*.ipynb")
    text = "".join(p.read_text("utf-8", "replace") for p in notebooks if p.name[:2] == lesson)
    above, *_ = re.split(rf'# {re.escape(heading)}(?:"|\\n)', text)
    return lesson, len(above), heading
