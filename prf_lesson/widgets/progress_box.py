"""The learner's progress, and their answers file: to download, to bring back, or to set aside."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import ipywidgets as w
from markupsafe import Markup
from traitlets import Bunch

from ..quiz.answers import FILE_NAME, AnswersFile, Download, bytes_of
from ..quiz.attempts import parse
from ..quiz.progress import progress_of
from ..views.markup import data_uri, note, render
from .in_step import OnceButton
from .live import Live, bar, open_widgets
from .upload import Upload

SECONDS_BETWEEN_READS = 0.5
OTHER_FILES = "This folder contains other answers. Bring them back only if they are yours."
RUN_AGAIN = "If another notebook is open, run its cells again."
CODE_STAYS = (
    "Code that was typed in the notebooks stays there. If you share this computer with another "
    "learner, use your own copy of the lessons. The end of lesson 00 says how."
)


class ProgressBox(Live):
    def __init__(self) -> None:
        super().__init__()
        self._file = AnswersFile()
        self._seen: tuple[bytes, str, list[Path]] | None = None
        self._kept_in: Path | None = None  # where Start afresh last put the answers
        self.link = w.HTML(_dom_classes=["prf-link"])
        self.view = w.HTML()
        self.found = bar(w.HTML(OTHER_FILES))
        self._offers: dict[Path, w.Button] = {}
        self.said = w.HTML()
        self.upload = Upload(
            self,
            self._take_upload,
            self._refuse_upload,
            description="Bring back answers",
            multiple=True,
            _dom_classes=["prf-bring-back"],
        )
        self.undo = OnceButton("Undo bring back", self.guarded(self._undo))
        self.afresh = self.button("Start afresh", self._start_afresh)
        buttons = bar(self.link, self.upload, self.afresh, self.undo)
        self.lay_out(buttons, self.found, self.said, self.message, self.view)
        self._follow()

    def still(self) -> Markup:
        return Markup("<p>Your progress, and a link to download your answers.</p>")

    def restore(self) -> None:
        content, warning = self._file.at_hand()
        others = self._file.others()
        if self._seen == (content, warning, others):
            return
        self._seen = (content, warning, others)
        self.said.value = ""  # it was about the file as it was before
        answers = parse(content)
        link = data_uri("application/jsonl", content)
        self.link.value = render("progress", "download", len(answers.attempts), link, FILE_NAME)
        page = render("progress", "page", progress_of(answers))
        self.view.value = note(warning, "wrong") + (page if content or not warning else "")
        self.undo.layout.display = None if answers.last_merge else "none"
        self._offer(others)

    def _offer(self, files: list[Path]) -> None:
        """A used button stays, disabled, or the next file's button would take its place."""
        for path in sorted(files - self._offers.keys()):
            self._offers[path] = self.button(f"Bring back {path.name}", self._take_file, path)
            self.found.children += (self._offers[path],)
        for path, button in self._offers.items():
            button.disabled = path not in files
        self.found.layout.display = None if self._offers else "none"

    def _follow(self) -> None:
        # The link holds a copy of the file, so that it works after the kernel has died. Other
        # notebooks write to the file too, and a stale copy would lose their answers.
        if self.comm is not None:
            self.restore()
            with suppress(RuntimeError):  # outside a kernel there is no loop
                asyncio.get_running_loop().call_later(SECONDS_BETWEEN_READS, self._follow)

    def _take_file(self, path: Path) -> None:
        self.upload.button.focus()  # the pressed button is about to be disabled
        content = bytes_of(path)
        self._bring_back([Download(path.name, content, path.stat().st_mtime if content else 0)])

    def _take_upload(self, files: Sequence[Bunch]) -> None:
        self._bring_back(
            [Download(f.name, bytes(f.content), f.last_modified.timestamp()) for f in files]
        )

    def _refuse_upload(self, names: str) -> None:
        self.said.value = ""
        raise ValueError(
            f"Too large to upload: {names}. Nothing was brought back. "
            f"An answers file is small, and has a name like {FILE_NAME}."
        )

    def _bring_back(self, downloads: list[Download]) -> None:
        self.said.value = ""
        if added := self._file.bring_back(downloads):
            self._announce(f"Attempts brought back: {added}.", RUN_AGAIN)
        else:
            self._announce("Nothing was added.", "You have all of those attempts already.")

    def _undo(self) -> None:
        self.upload.button.focus()  # the pressed button may be about to go
        self.said.value = ""
        taken, place = self._file.undo_merge()
        self._announce(f"Attempts removed: {taken}.", f"They are in {place.name}. {RUN_AGAIN}")

    def _start_afresh(self) -> None:
        self.said.value = ""
        if self._file.content():
            self._kept_in = self._file.set_aside()
        if self._kept_in:  # the second click of a double click says the same as the first
            kept = f"The old answers are kept in {self._kept_in.name}."
            self._announce("A fresh start.", f"{kept} {RUN_AGAIN} {CODE_STAYS}")
        else:
            self.said.value = note(CODE_STAYS, lead="There are no answers, so you can begin now.")

    def _announce(self, news: str, advice: str) -> None:
        for widget in list(open_widgets):
            widget.restore()
        self.said.value = note(advice, lead=news)


def progress() -> ProgressBox:
    """What you have done and what is left, with your answers file to download or bring back."""
    return ProgressBox()
