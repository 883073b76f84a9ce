"""Each generated file is read rightly, or stopped. READER_SEEDS=100 searches for longer."""

import os
import re

import pytest

from prf_lesson import ResultsError, read_results
from tests.results.files import FAULTS, FORMATS, SHAPES, as_text, cause, generated

SEEDS = range(int(os.environ.get("READER_SEEDS", 1)))
each_shape = pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.__name__)


def read(content, answers):
    """The counts, as a user gets them who gives only the answers that are asked for."""
    options = {}
    while True:
        try:
            return {name: tuple(c) for name, c in read_results(content, **options).items()}
        except ResultsError as error:
            asked = {option: answers[option] for option in error.questions if option in answers}
            if not asked.keys() - options.keys():
                raise
            assert all(value in error.questions[o].values() for o, value in asked.items()), error
            options |= asked


@each_shape
@pytest.mark.parametrize("form", FORMATS)
def test_the_way_of_saving_makes_no_difference(shape, form):
    for seed in SEEDS:
        file, _ = generated(shape, f"{form} {seed}")
        answers = {**file.answers, "as_written": True}  # a count may be a sum by chance
        assert read(FORMATS[form](file.rows), answers) == file.counts, seed


@each_shape
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_never_changes_the_counts_in_silence(shape, fault):
    for seed in SEEDS:
        file, draw = generated(shape, f"{fault} {seed}")
        try:
            counts = read(as_text(FAULTS[fault](file, draw)), file.answers)
        except ResultsError as error:
            assert re.search(cause(fault, file), error.cause), seed
        else:
            assert counts == file.counts, seed


@each_shape
def test_the_order_of_the_rows_makes_no_difference(shape):
    for seed in range(12 * len(SEEDS)):
        file, draw = generated(shape, f"order {seed}")
        header, *rows = file.rows
        for order in (rows, draw.sample(rows, len(rows)), sorted(rows)):
            answers = {**file.answers, "as_written": True}
            assert read(as_text([header, *order]), answers) == file.counts, seed
