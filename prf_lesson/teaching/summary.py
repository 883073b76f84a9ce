"""A picture of a class, from the answer files that its learners hand in."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from os import PathLike
from pathlib import Path

import pandas as pd

from ..quiz.attempts import Answers, Attempt
from ..quiz.exercises import EXERCISES
from ..quiz.progress import progress_of
from ..quiz.questions import UNSURE, Numeric, Prediction, Question
from ..quiz.toml_bank import bank
from ..scores import percent, round_half_up
from ..views.figures import Picture
from ..views.markup import render, without_mathjax
from .class_figure import OUTCOMES, class_figure
from .handed_in import own_answers, read_folder
from .simulation import SIMULATED

Bank = dict[str, Question]
Learner = dict[str, Attempt]  # the first attempt at each question, oldest first


@dataclass(frozen=True, repr=False)
class ClassSummary:
    """Tables of first attempts. Only `problems` and `completion` have paths, and so names."""

    learners: int
    is_simulated: bool
    duplicates: int
    inherited: int  # learners whose files hold attempts that someone else made
    only_before: int
    only_after: int
    problems: dict[Path, str]
    questions: pd.DataFrame
    mistakes: pd.DataFrame
    checks: pd.DataFrame
    votes: pd.DataFrame
    completion: pd.DataFrame
    poll_ids: frozenset[str]  # what `poll` takes: no exercise, and no question that is deleted

    @property
    def figure(self) -> Picture:
        """The pre-check against the post-check, and the commonest mistakes."""
        return class_figure(self.checks, self.mistakes, self.learners, self.is_simulated)

    def _repr_html_(self) -> str:
        return without_mathjax(render("class_summary", "summary", self))

    def __repr__(self) -> str:
        return (
            f"<ClassSummary: {self.learners} learners, {self.duplicates} files handed in again, "
            f"{len(self.problems)} files with problems>"
        )


def class_summary(folder: str | PathLike[str]) -> ClassSummary:
    """Sum up every answers file in a folder and its subfolders, whatever their names."""
    root = Path(folder).expanduser()
    questions = bank()
    files, problems = read_folder(root)
    own = own_answers(files)
    learners = [_first_attempts(answers, "question") for answers in own.values()]
    pairs = {q.id: q.pair for q in questions.values() if q.pair}
    unmarked = {id for id, question in questions.items() if not question.is_marked}
    marked = [first for one in learners for first in one.values() if first.id not in unmarked]
    marked += [first for one in own.values() for first in _first_attempts(one, "exercise").values()]
    before = {n for n, learner in enumerate(learners) if learner.keys() & pairs.values()}
    after = {n for n, learner in enumerate(learners) if learner.keys() & pairs.keys()}
    file_ids = [id for answers in own.values() for id in answers.own_file_ids]
    with_copied_attempts = [path for path in own if own[path].ids != files[path].ids]
    return ClassSummary(
        learners=len(own),
        is_simulated=any(id.startswith(SIMULATED) for id in file_ids),
        duplicates=len(files) - len(own),
        inherited=len(with_copied_attempts),
        only_before=len(before - after),
        only_after=len(after - before),
        problems=problems,
        questions=_questions(marked, questions),
        mistakes=_mistakes(marked, questions),
        checks=_checks(learners, questions, pairs),
        votes=_votes(learners, questions),
        completion=_completion(own, root),
        poll_ids=frozenset(questions),
    )


def _first_attempts(answers: Answers, kind: str) -> Learner:
    firsts: Learner = {}
    for attempt in answers.attempts:
        if attempt.kind == kind:
            firsts.setdefault(attempt.id, attempt)
    return firsts


def _describe(first: Attempt, questions: Bank) -> tuple[str, str, str]:
    """Where a question or exercise is taught, what it asks, and this attempt's mistake in words."""
    id = first.id
    mistake = first.mistake or ""
    section = "not in this bank"
    asked = id
    told = {}  # by mistake: what the learner was told
    if first.kind == "exercise" and id in EXERCISES:
        section = EXERCISES[id].section
        asked = f"Write the function `{id}`."
        told = {name: message for name, (_, message) in EXERCISES[id].mistakes.items()}
    elif question := questions.get(id):
        section = question.section
        asked = question.text
        if isinstance(question, Numeric):
            told = {slip.name: f"{percent(slip.value)} {slip.message}" for slip in question.slips}
        elif option := question.in_words(mistake):
            return section, asked, f"Chose {option}"
    words = told.get(mistake) or render("class_summary", "general_mistake", mistake).unescape()
    return section, asked, words.split(". ")[0].rstrip(".")


def _questions(firsts: list[Attempt], questions: Bank) -> pd.DataFrame:
    by_task = defaultdict(list)
    for first in firsts:
        by_task[first.task].append(first)
    rows = []
    for attempts in by_task.values():
        answered = len(attempts)
        right = len([attempt for attempt in attempts if attempt.correct])
        section, asked, _ = _describe(attempts[0], questions)
        rows.append((attempts[0].id, answered, right, _share(right, answered), section, asked))
    columns = ["question", "answered", "right first time", "right %", "section", "asked"]
    table = pd.DataFrame(rows, columns=columns)
    return table.sort_values(["right %", "question"], ignore_index=True)


def _mistakes(firsts: list[Attempt], questions: Bank) -> pd.DataFrame:
    made = Counter(replace(a, answer="") for a in firsts if a.mistake not in (None, UNSURE))
    commonest = sorted(made, key=lambda a: (-made[a], a.id, a.mistake))
    rows = [(a.mistake, made[a], *_describe(a, questions), a.id) for a in commonest]
    columns = ["mistake", "learners", "section to revisit", "asked", "in words", "question"]
    return pd.DataFrame(rows, columns=columns)


def _checks(learners: list[Learner], questions: Bank, pairs: dict[str, str]) -> pd.DataFrame:
    """Each pre-check question against the twin that a learner answered first, if both are there."""
    rows = []
    for id in dict.fromkeys(pairs.values()):
        twins = [twin for twin in pairs if pairs[twin] == id]
        both = [one for one in learners if id in one and one.keys() & twins]
        before = [one[id] for one in both]
        after = [next(a for a in one.values() if a.id in twins) for one in both]
        if both:
            side_by_side = zip(_outcomes(before), _outcomes(after), strict=True)
            shares = [share for pair in side_by_side for share in pair]
            rows.append((questions[after[0].id].section, len(both), *shares))
    shown = [f"{when}{outcome} %" for outcome in OUTCOMES.values() for when in ("before", "after")]
    return pd.DataFrame(rows, columns=["topic", "learners", *shown])


def _outcomes(firsts: list[Attempt]) -> list[int]:
    """The percentages who were right, were wrong, and did not know."""
    right = len([first for first in firsts if first.correct])
    unsure = len([first for first in firsts if first.answer == UNSURE])
    wrong = len(firsts) - right - unsure
    return [_share(count, len(firsts)) for count in (right, wrong, unsure)]


def _votes(learners: list[Learner], questions: Bank) -> pd.DataFrame:
    rows = []
    for id, question in questions.items():
        hands = Counter(learner[id].answer for learner in learners if id in learner)
        if hands and isinstance(question, Prediction):
            options = [(o.text, hands[o.key], o.key in question.right) for o in question.shown]
            rows += [(id, question.text, *option) for option in options]
    return pd.DataFrame(rows, columns=["question", "asked", "option", "learners", "is right"])


def _completion(own: dict[Path, Answers], root: Path) -> pd.DataFrame:
    begun = [progress_of(answers).lessons for answers in own.values()]
    rows = [{one.lesson: f"{one.done} of {one.total}" for one in lessons} for lessons in begun]
    files = [str(path.relative_to(root)) for path in own]
    return pd.DataFrame(rows, index=files).sort_index(axis="columns").fillna("not begun")


def _share(part: int, whole: int) -> int:
    """A whole percentage, with a half rounded up."""
    return int(round_half_up(Fraction(100 * part, whole), 0))
