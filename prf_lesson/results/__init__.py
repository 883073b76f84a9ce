"""A user's file of results to a Tally. docs/files.md describes what is read."""

from .outcome import Results, ResultsError
from .reading import read_results

__all__ = ["Results", "ResultsError", "read_results"]
