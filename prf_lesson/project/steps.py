"""What the steps of lesson 11 show. Nothing here judges a learner's words."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from ..views.markup import fold, render
from .clients import Client, Labels
from .facts import facts_of, unwritten
from .feedback import Feedback, ProjectError
from .openings import as_json, read_openings, show_openings
from .parts import Parts


def show_project(parts: Parts, client: Client) -> Feedback:
    """The project's number, and what its client wants."""
    lead = f"Project {parts.number}. {client.name} says:"
    project = {"number": parts.number, "data": parts.path.name, "client": client}
    return Feedback("info", lead, f"“{client.purpose}”", for_marking=as_json(project))


def show_tried(tried: pd.DataFrame, choice: Feedback) -> Feedback:
    """The table of validation scores. It is folded until the deciding number fits."""
    saved = json.loads(tried.round(2).to_json(orient="split"))
    table = render("project", "tried", saved)
    below = table if choice.correct else fold("Finish step 2 first", table)
    text = "Each row is a model, and each column is a rule."
    return Feedback("info", "The validation scores.", text, below, {"tried": saved})


def pick(options: Mapping[str, Any], name: str) -> Any:
    """`options[name]`, or one line that lists the names."""
    if name not in options:
        names = ", ".join(f'"{each}"' for each in options)
        raise ProjectError(f'There is no "{name}". Type one of these names: {names}.')
    return options[name]


def show_facts(client: Client, file: str | Path) -> Feedback:
    """The paragraph of facts, from the last opening that a file records."""
    openings = read_openings(file)
    if not openings:
        return Feedback("info", "No facts yet.", "They appear when you open the test part.")
    facts = render("project", "facts", facts_of(openings, client))
    return Feedback("info", "The facts.", "The kit wrote them from your predictions.", facts)


def check_report(
    answers: Sequence[str], client: Client, file: str | Path, chosen: Labels | None = None
) -> Feedback:
    """Show the facts and the three answers as the teacher will see them, and say what is missing.

    It never calls an answer right. `chosen` is what step 5 now predicts for the validation part.
    """
    answers = [answers] if isinstance(answers, str) else list(map(str, answers))
    openings = read_openings(file)
    facts = facts_of(openings, client) if openings else None
    report = render("project", "report", facts, answers)
    saved = {"answers": answers, **show_openings(file).for_marking}

    to_do = [] if openings else ["Open the test part in step 6."]
    if openings and chosen is not None and list(chosen) != openings[-1].validation_predicted:
        saved["untested"] = True
        to_do.append("In step 5, choose the model and the rule that you tested last.")
        to_do.append("Or open the test part again, and say why in answer 2.")
    to_do += [f"Write answer {number} in step 7." for number in unwritten(answers)]
    if to_do:
        return Feedback("wrong", "Not ready to hand in.", " ".join(to_do), report, saved)
    text = "Save this notebook, and give it to your teacher. The kit has not checked your words."
    return Feedback("info", "Ready to hand in.", text, report, saved)
