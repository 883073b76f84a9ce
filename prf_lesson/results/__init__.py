"""Lesson 08: one plain table of results to a Tally. docs/files.md describes what is read.

The reader:
load.py, text.py   a file or a DataFrame as a Sheet of numbered rows
table.py           the header, and the cells below it
reading.py         which of the three shapes the table has
item_table.py      a row for each item; rows.py and checks.py say when that cannot be scored
counts_table.py    TP, FP and FN for each class
matrix_table.py    a confusion matrix; axes.py finds its names

The page:
page.py            `score_file`; file_choices.py has its controls for the reader's options
write_up.py        the sentence to report, with its scores; confusion_figure.py draws the matrix
"""

from .errors import ResultsError
from .reading import read_results
from .results import Results

__all__ = ["Results", "ResultsError", "read_results"]
