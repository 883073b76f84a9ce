"""This learner's answers file: add to it, merge it, or set it aside. See docs/answers.md."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from filelock import FileLock
from IPython.core.getipython import get_ipython

from ..files import write_whole
from .attempts import Answers, Attempt, new_id, parse
from .merging import merge, unmerge

FILE_NAME = "my_answers.jsonl"
SECONDS_FOR_THE_LOCK = 5

# These last as long as the kernel does.
_unsaved: defaultdict[Path, bytes] = defaultdict(bytes)  # by file: lines that could not be written
_made_here: set[str] = set()  # the ids of the attempts that this kernel recorded
_downloaded_at: dict[str, float] = {}  # by attempt id: the time of the download that brought it


@dataclass(frozen=True)
class Download:
    name: str
    content: bytes
    saved_at: float = 0  # when the file was last changed, in seconds; the answers hold no time


class Unreadable(ValueError):
    """A file that is there, but cannot be read. It must never be taken for an empty one."""


def notebook_folder() -> Path:
    """Where the kernel started, whatever a cell has done with `os.chdir` since."""
    return Path(getattr(get_ipython(), "starting_dir", None) or Path.cwd())


class AnswersFile:
    """This learner's file: my_answers.jsonl in the notebook's folder, or $PRF_LESSON_ANSWERS."""

    def __init__(self) -> None:
        name = os.environ.get("PRF_LESSON_ANSWERS") or FILE_NAME
        self.path = notebook_folder() / Path(name).expanduser()

    def content(self) -> bytes:
        """The file, followed by any attempts that could not be saved to it."""
        saved = bytes_of(self.path)
        return saved + _missing_line_end(saved) + _unsaved[self.path]

    def read(self) -> Answers:
        return parse(self.content())

    def at_hand(self) -> tuple[bytes, str]:
        """What can be shown, and a warning if that is not everything. A lesson goes on with it."""
        try:
            return self.content(), ""
        except Unreadable as error:
            return _unsaved[self.path], str(error)

    def known(self) -> Answers:
        content, _ = self.at_hand()
        return parse(content)

    @property
    def start(self) -> bytes:
        """An id that changes when Start afresh is pressed, in this notebook or in any other."""
        with suppress(OSError):
            return self._hidden("start").read_bytes()
        return b""

    def append(self, attempt: Attempt) -> str:
        """Save an attempt now, unless it only repeats. Returns a warning if that failed."""
        if self._only_repeats(attempt):
            return ""
        try:
            with self._changing():
                start = _missing_line_end(bytes_of(self.path))
                with self.path.open("ab") as file:
                    file.write(start + _unsaved[self.path] + self._line(attempt))
        except ValueError as error:
            _unsaved[self.path] += self._line(attempt)
            return f"{error} Download your answers at the end of this notebook before you close it."
        _unsaved[self.path] = b""
        return ""

    def bring_back(self, downloads: Sequence[Download]) -> int:
        """Merge downloads with this file, as one step. Returns how many attempts that added."""
        parsed = {download: parse(download.content) for download in downloads}
        for download, answers in parsed.items():
            if not answers.entries:
                raise ValueError(
                    f"{download.name} holds no answers, so nothing was brought back. "
                    f"Choose a file with a name like {FILE_NAME}."
                )
        with self._changing():
            present = self.read()
            number = 1 + max(answers.last_merge for answers in [present, *parsed.values()])
            merged = present
            for download in sorted(downloads, key=lambda download: download.saved_at):
                new_ids = parsed[download].ids - merged.ids
                if new_ids:
                    older = {id for id, at in _downloaded_at.items() if at <= download.saved_at}
                    merged = merge(merged, parsed[download], number, older)
                    _downloaded_at.update(dict.fromkeys(new_ids, download.saved_at))
            if merged != present:
                self._rewrite(merged)
        return len(merged.entries) - len(present.entries)

    def undo_merge(self) -> tuple[int, Path]:
        """Take out what the latest merge added. Returns how many attempts, and where they are."""
        with self._changing():
            kept, taken = unmerge(self.read())
            if not taken.entries:
                raise ValueError("No answers were brought back, so there is nothing to undo.")
            copies = [path for path, ids in self._beside().items() if ids and taken.ids <= ids]
            place = copies[0] if copies else self._keep(taken.content(), "taken_out_answers")
            self._rewrite(kept)
        return len(taken.entries), place

    def set_aside(self) -> Path:
        """Start afresh. Returns the file that now holds the answers so far."""
        with self._changing():
            place = self._keep(self.content(), "earlier_answers")
            self._hidden("start").write_text(new_id(), encoding="ascii")
            self.path.unlink(missing_ok=True)
            _unsaved[self.path] = b""
        return place

    def others(self) -> list[Path]:
        """The files beside this one that hold attempts which it lacks, or that may do so."""
        present = self.known().ids
        return [path for path, ids in self._beside().items() if ids is None or ids - present]

    def _beside(self) -> dict[Path, set[str] | None]:
        """The ids of the attempts in each file, or None if the file cannot be read."""
        files: dict[Path, set[str] | None] = {}
        for path in sorted(self.path.parent.glob("*answers*")):
            if path != self.path and not path.name.startswith(".") and os.path.isfile(path):
                try:
                    files[path] = parse(bytes_of(path)).ids
                except Unreadable:
                    files[path] = None
        return files

    def _only_repeats(self, attempt: Attempt) -> bool:
        """Whether this kernel recorded the same already. Other attempts may be someone else's."""
        earlier = [entry for entry in self.known().entries if entry.attempt.task == attempt.task]
        if attempt.answer:  # going back to an earlier answer is a new attempt
            earlier = earlier[-1:]
        return any(entry.attempt == attempt and entry.id in _made_here for entry in earlier)

    def _line(self, attempt: Attempt) -> bytes:
        entry = self.known().next_entry(attempt)
        _made_here.add(entry.id)
        return entry.line()

    def _keep(self, content: bytes, stem: str) -> Path:
        """Write a new file beside this one, under the first number that is free."""
        names = (self.path.with_name(f"{stem}_{number}.jsonl") for number in count(1))
        place = next(name for name in names if not name.exists())
        place.write_bytes(content)
        return place

    def _rewrite(self, answers: Answers) -> None:
        write_whole(self.path, answers.content())
        _unsaved[self.path] = b""

    def _hidden(self, ending: str) -> Path:
        return self.path.with_name(f".{self.path.name}.{ending}")

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Wait for other notebooks to finish writing, and say in words if a change fails."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self._hidden("lock"), SECONDS_FOR_THE_LOCK):
                yield
        except OSError as error:
            cause = error.strerror or "the file is busy"
            raise ValueError(
                f"Cannot save in the folder of {self.path.name} ({cause}), "
                "so that file was not changed."
            ) from error


def bytes_of(path: Path) -> bytes:
    """A file's content. Only a file that does not exist is taken as empty."""
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return b""
    except OSError as error:
        raise Unreadable(
            f"Cannot read {path.name} ({error.strerror or error}), so that file was not changed. "
            "Close any program that has it open, and check that you have permission to read it."
        ) from error


def _missing_line_end(content: bytes) -> bytes:
    """What a torn last line lacks, so that it does not take the next line with it."""
    return b"\n" if content and not content.endswith(b"\n") else b""
