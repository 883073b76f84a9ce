"""A confusion matrix as scikit-learn draws it."""

import warnings
from io import BytesIO

import numpy as np
from markupsafe import Markup
from sklearn.metrics import ConfusionMatrixDisplay

from ..views.figures import Picture, shortened
from ..views.markup import data_uri, fold, note, render
from .results import Results

MOST_CLASSES = 30
MOST_WITH_NUMBERS = 15  # classes; beyond that the cells are too small
LONGEST_NAME = 30
SMALLEST_SIDE = 3.5  # inches
SIDE_PER_CLASS = 0.35
DOTS_PER_INCH = 150
TITLE = "The confusion matrix"


def confusion_figure(results: Results) -> Picture:
    names = [str(name) for name in results]
    matrix = results.matrix
    side = SMALLEST_SIDE + SIDE_PER_CLASS * min(len(names), MOST_WITH_NUMBERS)
    figure = Picture(figsize=(side, side), layout="constrained")
    rows = (f"{name}: {', '.join(map(str, row))}." for name, row in zip(names, matrix, strict=True))
    figure.description = f"A confusion matrix, with the true classes in rows. {' '.join(rows)}"
    axes = figure.subplots()
    labels = [shortened(name, LONGEST_NAME) for name in names]
    display = ConfusionMatrixDisplay(np.array(matrix), display_labels=labels)
    has_numbers = len(names) <= MOST_WITH_NUMBERS
    display.plot(
        ax=axes,
        cmap="Blues",
        include_values=has_numbers,
        values_format="d",
        colorbar=not has_numbers,
        xticks_rotation="vertical",
    )
    axes.set(xlabel="predicted class", ylabel="true class")
    for label in [*axes.get_xticklabels(), *axes.get_yticklabels()]:
        label.set_parse_math(False)
    return figure


def confusion(results: Results) -> Markup:
    """The figure, folded. Only a file with one label for each item has a confusion matrix."""
    if results.kind != "labels" or results.unscored:
        return Markup()
    if len(results) > MOST_CLASSES:
        return fold(TITLE, note(f"The figure is drawn for up to {MOST_CLASSES} classes."))
    figure = confusion_figure(results)
    with warnings.catch_warnings(record=True) as problems:  # such as letters that the font lacks
        warnings.simplefilter("always")
        picture = Markup(figure._repr_html_())
        download = "" if problems else _as_png(figure)
    return fold(TITLE, render("own_results", "matrix", picture, download))


def _as_png(figure: Picture) -> str:
    content = BytesIO()
    figure.savefig(content, format="png", dpi=DOTS_PER_INCH)
    return data_uri("image/png", content.getvalue())
