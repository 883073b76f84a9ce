"""Lessons on micro- and macro-averaged precision, recall and F-score.

The public names are described in docs/reference.md.
"""

from importlib import import_module
from typing import Any

from .scores import Average, Counts, Tally, percent

# Loaded on first use, so that `import prf_lesson` waits for neither pandas nor matplotlib.
_LAZY = {
    "ResultsError": "results",
    "ask": "widgets.questions",
    "challenge": "widgets.challenges",
    "check": "widgets.exercises",
    "chooser": "widgets.chooser",
    "class_summary": "teaching.summary",
    "explore": "widgets.explorer",
    "explore_code": "widgets.codes",
    "explore_counts": "widgets.items",
    "explore_matrix": "widgets.matrix",
    "grade": "quiz.toml_bank",
    "plot": "views.figures",
    "plot_models": "views.figures",
    "plot_spread": "views.figures",
    "practice": "widgets.questions",
    "progress": "widgets.progress",
    "read_results": "results",
    "reveal": "views.folded",
    "scenarios": "widgets.questions",
    "score_file": "widgets.own_results",
    "simulate_class": "teaching.simulation",
    "specimen_map": "widgets.specimen",
    "table": "views.frames",
}
__all__ = ["Average", "Counts", "Tally", "percent"]
__all__ += _LAZY


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_LAZY[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
