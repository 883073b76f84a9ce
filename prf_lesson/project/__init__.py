"""Lesson 11: its clients, the parts of its data, and the facts of a learner's project."""

# ruff: noqa: F401 - these are the public names
from .choice import check_choice
from .clients import Client, client_for
from .intervals import interval
from .openings import save_opening, show_openings
from .parts import Parts
from .steps import check_report, pick, show_facts, show_project, show_tried
