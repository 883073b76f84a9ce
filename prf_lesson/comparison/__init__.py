"""Lesson 09: is the gap between two models real?

compare.py        `compare`, and the Comparison that it returns
samples.py        the two models' labels as numbers, and whether there are enough of them
bootstrap.py      the random draws from that test set; draws.py scores many of them at once
gaps.py           a gap's confidence interval, from those draws
gap_wording.py    a gap in words
gap_figures.py    the still figures
gap_explorer.py   the slider that shrinks the test set
"""
