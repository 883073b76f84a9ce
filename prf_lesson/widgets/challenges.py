"""A challenge over its explorer."""

from typing import Any

import ipywidgets as w
from markupsafe import Markup

from ..quiz.answers import AnswersFile, Attempt
from ..quiz.challenges import CHALLENGES, Challenge
from ..views.markup import note
from ..views.questions import challenge_brief
from .codes import explore_code
from .explorer import explore
from .live import Live
from .matrix import explore_matrix

CODE_CLASSES = ["kangaroo rat", "pocket mouse", "cactus mouse", "woodrat"]


class ChallengeBox(Live):
    def __init__(self, challenge: Challenge) -> None:
        super().__init__()
        self.challenge, self._file, self._warning = challenge, AnswersFile(), ""
        self._was_solved = ("challenge", challenge.id) in self._file.read().by_item()
        self._last_win = ""
        start, score = challenge.start, challenge.score
        self.explorer: Any
        if challenge.explorer == "code":
            self.explorer = explore_code(start, CODE_CLASSES)
        elif challenge.explorer == "matrix":
            self.explorer = explore_matrix(list(start.values()), "true", list(start), score)
        else:
            self.explorer = explore(start, score)
        self.status = w.HTML(_dom_classes=["prf-status"])
        self.lay_out(w.HTML(challenge_brief(challenge)), self.status, self.explorer)
        self.explorer.on_change(self._judge)
        self._judge()

    def still(self) -> Markup:
        return challenge_brief(self.challenge) + Markup(self.explorer.still())

    def _judge(self) -> None:
        state = self.explorer.code if self.challenge.explorer == "code" else self.explorer.tally
        if explanation := self.challenge.judge(state):
            if not self._was_solved:
                self._warning = self._file.append(Attempt("challenge", self.challenge.id, "", True))
            self._was_solved, self._last_win = True, explanation
            status = note(
                explanation, "right", "Claim broken." if self.challenge.claim else "Done."
            )
        elif self._last_win:  # a drag can pass through a solution before anyone has read it
            status = note(self._last_win, lead="Solved a moment ago, when this held:")
        else:
            waiting = "You solved this earlier." if self._was_solved else "Not there yet."
            status = note(self.challenge.obstacle(state) or "Use the controls below.", lead=waiting)
        self.status.value = status + note(self._warning, "wrong")


def challenge(id: str) -> ChallengeBox:
    """A claim to break or a target to hit, by id."""
    if id not in CHALLENGES:
        raise ValueError(f"there is no challenge {id!r}; there are {', '.join(CHALLENGES)}")
    return ChallengeBox(CHALLENGES[id])
