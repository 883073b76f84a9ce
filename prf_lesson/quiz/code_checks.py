"""Run a learner's function on an exercise's cases, and say what went wrong."""

import inspect
import io
import sys
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from time import monotonic
from types import FrameType
from typing import Any

from ..scores import Counts
from .exercises import EXERCISES, Exercise, Function
from .questions import Verdict, not_an_attempt

SECONDS = 5  # for one case, which may have to import a library
SLACK = 1e-5  # lets float32 through, and a tiny term that guards a divisor
ROUNDED_SLACK = 0.0051  # lets a result through that was rounded to two decimals
MOST_PRINTED_LINES = 8
MOST_PRINTED_LETTERS = 600
NOT_STARTED = not_an_attempt("Replace the ... with your code, then run the cell again.")


class OutOfTime(BaseException):
    """Not an Exception, which the learner's own code might catch."""


@dataclass(frozen=True)
class Run:
    """One call of the learner's function."""

    case: tuple[Any, ...]
    result: Any
    error: BaseException | None
    printed: str


def grade_function(exercise: Exercise, function: Function) -> tuple[Verdict, str]:
    """The verdict, and what the function printed on the case that the verdict is about."""
    try:
        inspect.signature(function).bind(*exercise.cases[0])
    except TypeError:
        head = exercise.solution.splitlines()[0]
        return Verdict(False, "parameters", f"Keep the first line as it was: `{head}`"), ""
    runs = []
    for case in exercise.cases:
        run = _run(function, case)
        runs.append(run)
        if run.error is not None:
            return _stopped(exercise, run), run.printed
    wrong = [run for run in runs if not _same(run.result, exercise.expected(*run.case))]
    if not wrong:
        message = f"`{exercise.name}` gives the right result on all {len(runs)} cases."
        return Verdict(True, None, message), runs[0].printed
    return _wrong_result(exercise, runs, wrong[0]), wrong[0].printed


def _run(function: Function, case: tuple[Any, ...]) -> Run:
    def watch_the_clock(frame: FrameType, *_: object) -> Any:
        """A tracer, called before each step. Unlike a signal, this works on Windows too."""
        if monotonic() > deadline:
            raise OutOfTime
        frame.f_trace_opcodes = True  # a loop on one line never reaches a next line
        return watch_the_clock

    result = None
    error = None
    printed = io.StringIO()
    arguments = deepcopy(case)
    other_tracer = sys.gettrace()
    deadline = monotonic() + SECONDS
    with redirect_stdout(printed):
        sys.settrace(watch_the_clock)
        try:
            result = function(*arguments)
        except (Exception, SystemExit, OutOfTime) as stop:
            error = stop
        finally:
            sys.settrace(other_tracer)
    return Run(case, _plain(result), error, _start_of(printed.getvalue()))


def _start_of(printed: str) -> str:
    lines = printed[:MOST_PRINTED_LETTERS].splitlines()
    shown = "\n".join(lines[:MOST_PRINTED_LINES])
    is_whole = len(shown) + len("\n") >= len(printed)
    return shown if is_whole else f"{shown}\n…"


def _stopped(exercise: Exercise, run: Run) -> Verdict:
    call = f"`{_call(exercise, run.case)}`"
    error = run.error
    if isinstance(error, NotImplementedError):
        return NOT_STARTED
    if isinstance(error, OutOfTime):
        message = f"{call} was still running after {SECONDS} seconds, so it was stopped."
        return Verdict(False, "endless-loop", f"{message} Does one of its loops never end?")
    stopped = f"{call} stopped with {type(error).__name__}: {error!s:.200}."
    if isinstance(error, NameError) and error.name in EXERCISES:
        return _missing_function(exercise, EXERCISES[error.name], stopped)
    if isinstance(error, TypeError) and "'function'" in str(error):
        advice = (
            "The name of a function is not a number. To get its result, call it with brackets, "
            "as in `precision(tp, fp, fn)`."
        )
        return Verdict(False, "not-called", f"{advice} {stopped}")
    if isinstance(error, TypeError) and "'ellipsis'" in str(error):
        return not_an_attempt("There is still a ... in this function, or in one that it calls.")
    if known_cause := exercise.errors.get(type(error)):
        return Verdict(False, "exception", f"{known_cause} {stopped}")
    wanted = _show(exercise.expected(*run.case))
    return Verdict(False, "exception", f"{stopped} It should give `{wanted}`.")


def _missing_function(exercise: Exercise, missing: Exercise, stopped: str) -> Verdict:
    """The code uses the name of another exercise, which this notebook has not defined."""
    name = missing.name
    lesson = missing.section.split()[0]
    if lesson == exercise.section.split()[0]:
        advice = (
            f"`{name}` has no value yet. Calculate it first, on a line that starts `{name} =`. "
            f"Or write and run the cell of the function `{name}`, and then call it: "
            f"`{name}({', '.join(missing.parameters)})`."
        )
        return Verdict(False, "not-called", f"{advice} {stopped}")
    advice = (
        f"This notebook does not have `{name}`. That function belongs to lesson {lesson}, and "
        "notebooks do not share their functions. Calculate the value in your function, or copy "
        f"`{name}` to the top of this cell."
    )
    return Verdict(False, "other-notebook", f"{advice} {stopped}")


def _wrong_result(exercise: Exercise, runs: list[Run], first: Run) -> Verdict:
    results = [run.result for run in runs]
    if all(result is None or result is ... for result in results):
        if first.printed:
            message = "Your function prints, but it returns nothing. Use `return` for the result."
            return Verdict(False, "print-for-return", message)
        message = "Your function returns nothing yet. Put its result after `return`."
        return NOT_STARTED if first.result is ... else Verdict(False, "no-return", message, False)
    mistake, message = _diagnose(exercise, results)
    got = _show(first.result)
    wanted = _show(exercise.expected(*first.case))
    example = f"`{_call(exercise, first.case)}` gave `{got}`; expected `{wanted}`."
    return Verdict(False, mistake, f"{message} {example}".strip())


def _diagnose(exercise: Exercise, results: list[Any]) -> tuple[str | None, str]:
    def come_from(way: Function, scale: int = 1) -> bool:
        pairs = zip(results, exercise.cases, strict=True)
        return all(_same(got, way(*case), scale, ROUNDED_SLACK) for got, case in pairs)

    got = results[0]
    wanted = exercise.expected(*exercise.cases[0])
    if len({_show(result) for result in results}) == 1:
        names = ", ".join(exercise.parameters)
        message = f"Your function always gives the same result. Calculate it from `{names}`."
        return "hard-coded", message
    if isinstance(wanted, tuple) and isinstance(got, set):
        message = "Curly brackets make a set, which has no order. Write `return tp, fp, fn`."
        return "sets-for-counts", message
    if isinstance(got, list | tuple) and any(isinstance(part, set) for part in got):
        return "sets-for-counts", "You return the sets themselves. Count each one with `len`."
    if isinstance(wanted, list | tuple) != isinstance(got, list | tuple | set):
        shape: dict[type, str] = {list: "a list", tuple: "three counts, with commas between"}
        return "wrong-type", f"Return {shape.get(type(wanted), 'one number')}."
    if isinstance(got, str):
        return "wrong-type", "Your function returns text. Return the number itself."
    if come_from(exercise.expected, scale=100):
        return "percentage", "Return a number from 0 to 1, and not a percentage."
    if come_from(exercise.expected):
        return "rounding", "Very close. Do not round the result: later steps need every digit."
    for name, (wrong_way, message) in exercise.mistakes.items():
        if come_from(wrong_way) or come_from(wrong_way, scale=100):
            return name, message
    is_score = isinstance(wanted, Fraction)
    if is_score and all(isinstance(result, Real) and float(result) >= 1 for result in results):
        return None, "A score is never above 1. Is a division upside down, or missing?"
    return None, ""


def _plain(result: Any) -> Any:
    """Counts and NumPy's values as Python's own."""
    if isinstance(result, Counts):
        return tuple(result)
    return result.tolist() if hasattr(result, "tolist") else result


def _same(got: Any, wanted: Any, scale: int = 1, slack: float = SLACK) -> bool:
    if isinstance(wanted, list):  # a list of names, in any order
        return isinstance(got, list | tuple | set) and sorted(got, key=str) == wanted
    if isinstance(wanted, tuple):
        is_row = isinstance(got, list | tuple) and len(got) == len(wanted)
        return is_row and all(map(_same, got, wanted))
    return isinstance(got, Real | Decimal) and abs(float(got) / scale - float(wanted)) <= slack


def _call(exercise: Exercise, case: tuple[Any, ...]) -> str:
    named = zip(exercise.parameters, case, strict=True)
    return f"{exercise.name}({', '.join(f'{name}={_show(value)}' for name, value in named)})"


def _show(value: Any) -> str:
    if isinstance(value, Real) and not isinstance(value, int):
        return f"{float(value):.6g}"
    if isinstance(value, set) and value:
        return "{" + ", ".join(sorted(map(repr, value))) + "}"
    return f"{value!r:.200}"
