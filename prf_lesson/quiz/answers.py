"""The answers file: one JSON object a line, only ever appended to. See docs/files.md."""

import json
import os
import secrets
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from pathlib import Path

from filelock import FileLock

VERSION = 1
FILE_NAME = "my_answers.jsonl"


@dataclass(frozen=True)
class Attempt:
    kind: str  # "question", "practice", "exercise" or "challenge"
    id: str
    answer: str  # option keys with commas between, or the number as typed; else empty
    correct: bool
    mistake: str | None = None
    seed: int | None = None  # which practice variant


@dataclass
class Answers:
    """What a file holds. Its id is the one on its first readable line."""

    id: str | None = None
    attempts: list[Attempt] = field(default_factory=list)
    unreadable: int = 0
    is_joined: bool = False  # whether it has lines from more than one file

    def by_item(self) -> dict[tuple[str, str], list[Attempt]]:
        """The attempts at each (kind, id), first attempt first."""
        items = defaultdict(list)
        for attempt in self.attempts:
            items[attempt.kind, attempt.id].append(attempt)
        return dict(items)


def parse(content: bytes) -> Answers:
    answers = Answers()
    for line in filter(bytes.strip, content.splitlines()):
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        match record:
            case {
                "version": 1,
                "file": str(file),
                "kind": str(kind),
                "id": str(id),
                "answer": str(answer),
                "correct": bool(correct),
                "mistake": str() | None as mistake,
                "seed": int() | None as seed,
            }:
                answers.id = answers.id or file
                answers.is_joined |= file != answers.id
                answers.attempts.append(Attempt(kind, id, answer, correct, mistake, seed))
            case _:
                answers.unreadable += 1
    return answers


def to_line(attempt: Attempt, file_id: str) -> bytes:
    return json.dumps({"version": VERSION, "file": file_id, **asdict(attempt)}).encode() + b"\n"


# Lines that could not be written, by file. They last as long as the kernel does.
_unsaved: defaultdict[Path, bytes] = defaultdict(bytes)


class AnswersFile:
    """This learner's file: my_answers.jsonl in the notebook's folder, or $PRF_LESSON_ANSWERS."""

    def __init__(self) -> None:
        self.path = Path(os.environ.get("PRF_LESSON_ANSWERS") or FILE_NAME).expanduser().absolute()

    def content(self) -> bytes:
        """The file, followed by any attempts that could not be saved to it."""
        saved = self._saved()
        return saved + _mend(saved) + _unsaved[self.path]

    def read(self) -> Answers:
        return parse(self.content())

    def append(self, attempt: Attempt) -> str:
        """Save an attempt now. Returns a warning for the learner if that failed, else ""."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            lock = FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=5)
            with lock, self.path.open("ab") as file:
                file.write(_mend(self._saved()) + _unsaved[self.path] + self._line(attempt))
        except OSError as error:
            _unsaved[self.path] += self._line(attempt)
            return (
                f"Cannot save to {self.path.name} ({error.strerror or 'the file is busy'}). "
                "Download your answers at the end of this notebook before you close it."
            )
        _unsaved[self.path] = b""
        return ""

    def _line(self, attempt: Attempt) -> bytes:
        return to_line(attempt, self.read().id or secrets.token_hex(8))

    def _saved(self) -> bytes:
        try:
            return self.path.read_bytes()
        except OSError:
            return b""


def _mend(content: bytes) -> bytes:
    """The line end that a torn last line lacks, so that it does not take the next line with it."""
    return b"\n" if content and not content.endswith(b"\n") else b""
