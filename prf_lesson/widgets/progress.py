"""The learner's progress, and their answers file to download."""

from threading import Event, Thread

import ipywidgets as w
from markupsafe import Markup

from ..quiz.answers import AnswersFile
from ..views.questions import progress_view
from .live import Live


class Progress(Live):
    def __init__(self) -> None:
        self._closed = Event()
        super().__init__()
        self._file = AnswersFile()
        self._content: bytes | None = None
        self.view = w.HTML()
        self.lay_out(self.view, self.message)
        self.refresh()
        # The link holds a copy of the file, so that it works after the kernel has died.
        # Other notebooks write to the file too, and a stale copy would lose their answers.
        Thread(target=self._follow, daemon=True).start()

    def refresh(self) -> None:
        if (content := self._file.content()) != self._content:
            self.view.value = progress_view(content)
            self._content = content

    def still(self) -> Markup:
        return Markup("<p>Your progress, and a link to download your answers.</p>")

    def close(self) -> None:
        self._closed.set()
        super().close()

    def _follow(self) -> None:
        while not self._closed.wait(0.5):
            self.guarded(self.refresh)()


def progress() -> Progress:
    """What you have done and what to revisit, with your answers file to download."""
    return Progress()
