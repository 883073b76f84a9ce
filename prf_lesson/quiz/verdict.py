"""What the kit says to an answer."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Verdict:
    """`mistake` is a short name for a recognised error, else None.

    `is_attempt` is False when there was nothing to judge, so that nothing is held against anyone.
    """

    correct: bool
    mistake: str | None
    message: str
    is_attempt: bool = True


def not_an_attempt(message: str) -> Verdict:
    return Verdict(False, None, message, is_attempt=False)
