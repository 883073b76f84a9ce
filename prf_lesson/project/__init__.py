"""Lesson 11: its clients, the parts of its data, and the facts of a learner's project."""

from .choice import check_choice
from .clients import Client, client_for
from .intervals import interval
from .openings import save_opening, show_openings
from .parts import Parts
from .steps import check_report, pick, show_facts, show_project, show_tried

__all__ = [
    "Client",
    "Parts",
    "check_choice",
    "check_report",
    "client_for",
    "interval",
    "pick",
    "save_opening",
    "show_facts",
    "show_openings",
    "show_project",
    "show_tried",
]
