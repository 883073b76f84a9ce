"""A challenge over its explorer."""

import ipywidgets as w
from markupsafe import Markup

from ..curves.roc_explorer import CurvesExplorer
from ..multiclass.code_explorer import CodeExplorer, explore_code
from ..quiz.answers import AnswersFile
from ..quiz.attempts import Attempt
from ..quiz.challenges import CHALLENGES, Challenge
from ..quiz.questions import Verdict
from ..views.markup import note, render
from .explorer import CountsExplorer, Setting
from .live import Live, bar
from .matrix_explorer import MatrixExplorer
from .sweep_explorer import SweepExplorer

CODE_CLASSES = ["kangaroo rat", "pocket mouse", "cactus mouse", "woodrat"]
CountsOrMatrix = CountsExplorer | MatrixExplorer


def _explorer_for(challenge: Challenge) -> CodeExplorer | CurvesExplorer | CountsOrMatrix:
    if challenge.explorer == "code":
        return explore_code(challenge.start, CODE_CLASSES)
    if challenge.explorer == "curves":
        return CurvesExplorer(challenge.start)
    start = Setting(challenge.start, challenge.score, challenge.weighted, is_brief=True)
    return MatrixExplorer(start) if challenge.explorer == "matrix" else CountsExplorer(start)


class ChallengeBox(Live):
    def __init__(self, challenge: Challenge) -> None:
        super().__init__()
        self.challenge = challenge
        self._file = AnswersFile()
        self._warning = ""
        self.explorer = _explorer_for(challenge)
        self._brief = render("questions", "challenge", challenge)
        self.status = w.HTML(_dom_classes=["prf-status"])
        self.lay_out(w.HTML(self._brief), self.explorer, self.status)
        self.explorer.on_change(self._grade)
        self.restore()

    def still(self) -> Markup:
        return self._brief + Markup(self.explorer.still())

    def restore(self) -> None:
        self._was_solved = bool(self._file.known().at("challenge", self.challenge.id))
        self._last_win = ""
        self._is_solved = self._verdict().correct
        if self._is_solved and not self._was_solved:  # the solution on show is someone else's
            self.explorer.go_to_start()
        self._grade()

    def _verdict(self) -> Verdict:
        match self.explorer:
            case CodeExplorer():
                return self.challenge.grade(self.explorer.code)
            case CurvesExplorer():
                return self.challenge.grade(self.explorer.state)
            case _:
                return self.challenge.grade(self.explorer.tally)

    def _grade(self) -> None:
        verdict = self._verdict()
        if verdict.correct:
            if not self._is_solved:
                self._warning = self._file.append(Attempt("challenge", self.challenge.id, "", True))
            self._last_win = verdict.message
            lead = "Claim broken." if self.challenge.claim else "Done."
            status = note(verdict.message, "right", lead)
        elif self._last_win:  # a drag can pass through a solution before anyone has read it
            status = note(self._last_win, lead="You solved this with an earlier setting:")
        else:
            lead = "You solved this earlier." if self._was_solved else "Not solved yet."
            status = note(verdict.message or "Move the controls above.", lead=lead)
        self._is_solved = verdict.correct
        self.status.value = status + note(self._warning, "wrong")


class Tasks(Live):
    """Challenges on one slider. Each has a button, since any drag passes through every answer."""

    def __init__(self, tasks: list[Challenge], explorer: SweepExplorer) -> None:
        super().__init__()
        self.tasks = tasks
        self.explorer = explorer
        explorer.message = self.message  # its own is above the buttons, and would move them
        self._file = AnswersFile()
        self.ticks = [w.HTML() for _ in tasks]
        self.buttons = []
        cards = []
        for index, task in enumerate(tasks):
            button = self.button(f"Check task {index + 1}", self._grade, index)
            brief = w.HTML(render("sweeps", "task", task, index + 1))
            self.buttons.append(button)
            cards.append(w.VBox([brief, bar(button, self.ticks[index])]))
        self.status = w.HTML(_dom_classes=["prf-verdict"])
        self.lay_out(explorer, w.HBox(cards, _dom_classes=["prf-tasks"]), self.message, self.status)
        self.restore()

    def still(self) -> Markup:
        return render("sweeps", "tasks", self.tasks, self.explorer.still())

    def restore(self) -> None:
        answers = self._file.known()
        self.status.value = ""
        for task, tick in zip(self.tasks, self.ticks, strict=True):
            tick.value = "✓ solved earlier" if answers.at("challenge", task.id) else ""

    def _grade(self, index: int) -> None:
        task = self.tasks[index]
        sweep = self.explorer.state
        verdict = task.grade(sweep)
        graded = f"Task {index + 1} at {sweep.setting:,}"
        if verdict.correct:
            warning = self._file.append(Attempt("challenge", task.id, "", True))
            self.ticks[index].value = f"<b>✓ at {sweep.setting:,}</b>"
            status = note(verdict.message, "right", f"{graded}: done.") + note(warning, "wrong")
        else:
            status = note(task.hint, "wrong", f"{graded}: not yet.")
        self.status.value = status


def challenge(id: str, *more: str, on: SweepExplorer | None = None) -> ChallengeBox | Tasks:
    """A false claim or a target, by id. Tasks for a slider are set `on` its explorer."""
    for name in (id, *more):
        if name not in CHALLENGES:
            raise ValueError(f"there is no challenge {name!r}; there are {', '.join(CHALLENGES)}")
        task = CHALLENGES[name]
        if task.start is None and task.explorer != getattr(on, "kind", None):
            raise ValueError(f"the challenge {name!r} needs on=explore_{task.explorer}(...)")
        if task.start is not None and (more or on is not None):
            raise ValueError(f"{name!r} brings its own explorer: set it alone, without on=")
    if on is None:
        return ChallengeBox(CHALLENGES[id])
    return Tasks([CHALLENGES[name] for name in (id, *more)], on)
