"""`check`: grade a learner's function, save the attempt and show the verdict."""

from dataclasses import asdict, dataclass

from ..quiz.answers import AnswersFile
from ..quiz.attempts import Attempt
from ..quiz.code_checks import grade_function
from ..quiz.exercises import EXERCISES, Exercise, Function
from ..quiz.questions import Verdict, not_an_attempt
from ..views.markup import note, without_mathjax
from ..views.question_view import exercise_feedback


@dataclass(frozen=True, repr=False)
class Checked(Verdict):
    exercise: Exercise | None = None
    printed: str = ""
    warning: str = ""

    def _repr_html_(self) -> str:
        html = exercise_feedback(self.exercise, self, self.printed)
        return without_mathjax(html + note(self.warning, "wrong"))

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.message, self.printed, self.warning]))


def check(function: Function) -> Checked:
    """Try your function on several cases. Its name says which exercise it answers."""
    exercise = EXERCISES.get(getattr(function, "__name__", ""))
    if exercise is None or not callable(function):
        message = (
            "Give `check` the function itself, with no brackets after its name. "
            f"It knows these names: {', '.join(EXERCISES)}."
        )
        return Checked(**asdict(not_an_attempt(message)))
    verdict, printed = grade_function(exercise, function)
    warning = ""
    if verdict.is_attempt:
        attempt = Attempt("exercise", exercise.name, "", verdict.correct, verdict.mistake)
        warning = AnswersFile().append(attempt)
    return Checked(**asdict(verdict), exercise=exercise, printed=printed, warning=warning)
