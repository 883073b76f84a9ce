"""Attempts, and how a file holds them: one JSON object a line. See docs/answers.md."""

import json
import secrets
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from hashlib import sha256

VERSION = 1
DERIVED = "old-"  # how the id starts that is given to a line of release 1.0 or 1.1, which has none
ID_BYTES = 8


@dataclass(frozen=True)
class Attempt:
    """What was answered. Two learners who agree make equal attempts."""

    kind: str  # "question", "practice", "exercise" or "challenge"
    id: str
    answer: str  # option keys with commas between, or the number as typed; else empty
    correct: bool
    mistake: str | None = None
    seed: int | None = None  # which practice variant

    @property
    def task(self) -> tuple[str, str, int | None]:
        """What it is an attempt at."""
        return self.kind, self.id, self.seed


@dataclass(frozen=True)
class Entry:
    """An attempt as a file holds it. Entries with one id are copies of one attempt."""

    attempt: Attempt
    id: str
    file: str  # the id of the file in which it was made
    is_first: bool  # whether that file had no attempt at the same task yet
    merges: tuple[int, ...] = ()  # the number of each merge that brought it into another file

    @property
    def has_derived_id(self) -> bool:
        return self.id.startswith(DERIVED)

    def line(self) -> bytes:
        record = {"version": VERSION, "file": self.file, **asdict(self.attempt)}
        record |= {"attempt": self.id, "first": self.is_first, "merges": self.merges}
        return json.dumps(record).encode() + b"\n"


@dataclass(frozen=True)
class Answers:
    """What a file holds, oldest first."""

    entries: list[Entry] = field(default_factory=list)
    unreadable: list[bytes] = field(default_factory=list)

    @property
    def attempts(self) -> list[Attempt]:
        return [entry.attempt for entry in self.entries]

    @property
    def ids(self) -> set[str]:
        return {entry.id for entry in self.entries}

    @property
    def own_file_ids(self) -> list[str]:
        """The ids under which attempts were made here. Only files pasted together have several."""
        return list(dict.fromkeys(entry.file for entry in self.entries if not entry.merges))

    @property
    def last_merge(self) -> int:
        """The number of the latest merge, or 0 if there was none."""
        return max((number for entry in self.entries for number in entry.merges), default=0)

    def at(self, kind: str, id: str, seed: int | None = None) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.task == (kind, id, seed)]

    def next_entry(self, attempt: Attempt) -> Entry:
        """The entry that records a new attempt in this file."""
        file = next(iter(self.own_file_ids), new_id())
        return Entry(attempt, new_id(), file, is_first=not self.at(*attempt.task))

    def content(self) -> bytes:
        lines = [entry.line() for entry in self.entries]
        lines += [line + b"\n" for line in self.unreadable]
        return b"".join(lines)


def new_id() -> str:
    return secrets.token_hex(ID_BYTES)


def parse(content: bytes) -> Answers:
    entries: dict[str, Entry] = {}
    unreadable = []
    tasks = set()
    last_derived: defaultdict[str, str] = defaultdict(str)  # by file id
    for line in filter(bytes.strip, content.splitlines()):
        record = _record(line)
        attempt = _attempt(record)
        if attempt is None:
            unreadable.append(line)
            continue
        file = str(record["file"])
        entry = _entry(record, attempt, file)
        if entry is None:
            last_derived[file] = _derived_id(attempt, file, last_derived[file])
            entry = Entry(attempt, last_derived[file], file, is_first=attempt.task not in tasks)
        entries.setdefault(entry.id, entry)
        tasks.add(attempt.task)
    return Answers(list(entries.values()), unreadable)


def _record(line: bytes) -> dict[str, object]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return record if isinstance(record, dict) else {}


def _attempt(record: dict[str, object]) -> Attempt | None:
    match record:
        case {
            "version": 1,
            "file": str(),
            "kind": str(kind),
            "id": str(id),
            "answer": str(answer),
            "correct": bool(correct),
            "mistake": str() | None as mistake,
            "seed": int() | None as seed,
        }:
            return Attempt(kind, id, answer, correct, mistake, seed)
    return None


def _entry(record: dict[str, object], attempt: Attempt, file: str) -> Entry | None:
    match record:
        case {"attempt": str(id), "first": bool(is_first), "merges": list(merges)}:
            numbers = tuple(number for number in merges if isinstance(number, int))
            return Entry(attempt, id, file, is_first, numbers)
    return None


def _derived_id(attempt: Attempt, file: str, id_before: str) -> str:
    """An id that two copies of a file share for as long as they agree, line by line."""
    history = json.dumps([file, id_before, asdict(attempt)])
    return DERIVED + sha256(history.encode()).digest()[:ID_BYTES].hex()
