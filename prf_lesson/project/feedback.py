"""What a step says: a box in a notebook, with the data that `prf-lesson mark` reads there."""

from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from ..views.markup import note, without_mathjax

FOR_MARKING = "application/vnd.prf-lesson.project.v1+json"  # saved with an output, and not shown


@dataclass(frozen=True, repr=False)
class Feedback:
    tone: str  # "right", "wrong" or "info"
    lead: str
    text: str
    below: str = ""  # HTML
    for_marking: dict[str, Any] = field(default_factory=dict)

    @property
    def correct(self) -> bool:
        """Whether something was checked, and was right."""
        return self.tone == "right"

    def in_short(self) -> "Feedback":
        """Only the box."""
        return Feedback(self.tone, self.lead, self.text)

    def _repr_html_(self) -> str:
        return without_mathjax(note(self.text, self.tone, self.lead) + Markup(self.below))

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return {FOR_MARKING: self.for_marking} if self.for_marking else {}

    def __repr__(self) -> str:
        return f"{self.lead} {self.text}"


class ProjectError(ValueError):
    """A learner's mistake. A notebook shows its message, and no traceback through the kit."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]
