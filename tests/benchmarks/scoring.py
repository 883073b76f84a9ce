"""Scoring against scikit-learn, and reading large files."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import repeat

import numpy as np
import pandas as pd
from sklearn.metrics import precision_recall_fscore_support

from prf_lesson import Tally

OURS = """
from prf_lesson import ResultsError, read_results
def score(path):
    try:
        read_results(path, label_separator="|" if " labels" in path else None).macro().f1
    except ResultsError as error:
        print(error.cause[:70], file=sys.stderr)
"""
THEIRS = """
import pandas as pd
from sklearn.metrics import precision_recall_fscore_support
def score(path):
    table = pd.read_csv(path)
    precision_recall_fscore_support(table["true"], table["predicted"], average="macro")
"""
TIMED = """
import sys, time
{code}
start = time.process_time()
score(sys.argv[1])
peak = next(int(x.split()[1]) for x in open('/proc/self/status') if x.startswith('VmHWM'))
print(time.process_time() - start, peak * 1024 / 1e6)
"""


def labels(rows, seed=0):
    """Truth and predictions over 100 classes, four in five of them right."""
    draw = np.random.default_rng(seed)
    true = draw.integers(100, size=rows)
    return true, np.where(draw.random(rows) < 0.8, true, draw.integers(100, size=rows))


def named(numbers):
    return [f"class {number}" for number in numbers.tolist()]


def ours(true, predicted):
    macro = Tally.from_labels(true, predicted).macro()
    return macro.precision, macro.recall, macro.f1


def scoring():
    numbers = labels(1_000_000)
    inputs = {
        "lists of text": [*map(named, numbers)],
        "Series of text": [pd.Series(named(side)) for side in numbers],
        "arrays of text": [np.array(named(side)) for side in numbers],
        "integer arrays": numbers,
    }
    for name, pair in inputs.items():
        theirs = partial(precision_recall_fscore_support, *pair, average="macro")
        a, b = (min(repeat(call, number=1, repeat=3)) for call in (partial(ours, *pair), theirs))
        print(f"a million labels, {name:15} {a:6.3f} s, scikit-learn {b:6.3f} s: {b / a:5.1f} x")


def timed(code, path):
    """Processor seconds, and the peak megabytes of a new process."""
    printed = subprocess.check_output([sys.executable, "-c", TIMED.format(code=code), path])
    return tuple(map(float, printed.split()))


def table(rows, seed=0):
    true, predicted = map(named, labels(rows, seed))
    return pd.DataFrame({"true": true, "predicted": predicted})


def side_by_side(folder):
    one = table(1_000_000)
    files = {
        "two columns": one.to_csv(index=False),
        "with an index": one.to_csv(),
        "with text ids and scores": one.assign(
            id=[f"item-{n}" for n in one.index], score=np.linspace(0, 1, len(one)).round(6)
        ).to_csv(index=False),
        "classes as numbers": one.map(lambda label: label[6:]).to_csv(index=False),
    }
    for name, text in files.items():
        (folder / "file").write_text(text)
        (a, memory), (b, _) = (min(timed(c, folder / "file") for _ in "ab") for c in (OURS, THEIRS))
        print(f"a million rows, {name:25} {a:5.2f} s {memory:4.0f} MB", end=", ")
        print(f"pandas with scikit-learn {b:5.2f} s: {b / a:4.1f} x")


def near_the_limits(folder):
    """The files that need the most memory for their size, each just within its limit."""
    one = table(999_000)
    parts = [table(499_000, seed) for seed in range(4)]
    four = parts[0] + "|a" + parts[1] + "|b" + parts[2] + "|c" + parts[3]
    four = four.assign(**{f"id {k}": [f"{k}x{n:05x}" for n in four.index] for k in range(10)})
    ids = {f"id {k}": [f"{k}x{n:017x}" for n in one.index] for k in range(4)}
    draw = np.random.default_rng(0)
    many = pd.DataFrame(draw.integers(50_000, size=(1_999_000, 2)), columns=one.columns)
    scores = pd.DataFrame(draw.random((len(many), 1))).add_prefix("p")
    lists = one[:300_000].map(
        lambda label: str([label, *named(draw.integers([100, 200], [200, 300]))])
    )
    short = one.map(lambda label: label[6:])
    writers = {
        "four labels.csv": lambda path: four.to_csv(path, index=False),
        "text columns.csv": lambda path: one.assign(**ids).to_csv(path, index=False),
        "50,000 classes.csv": lambda path: many.to_csv(path, index=False),
        "scores.csv": lambda path: many.join(scores).to_csv(path, index=False),
        "Python's lists.csv": lambda path: lists.to_csv(path, index=False),
        "records.json": lambda path: short[:990_000].to_json(path, orient="records"),
        "lines.jsonl": lambda path: short.to_json(path, orient="records", lines=True),
        "100,000 rows.xlsx": lambda path: one[:100_000].to_excel(path, index=False),
        "350,000 rows.xlsx": lambda path: one[:350_000].to_excel(path, index=False),
    }
    for name, write in writers.items():
        write(folder / name)
        seconds, memory = timed(OURS, folder / name)
        size = (folder / name).stat().st_size / 1e6
        print(f"{name:20} of {size:3.0f} MB: {seconds:5.2f} s {memory:4.0f} MB")


if __name__ == "__main__":
    scoring()
    with TemporaryDirectory() as temporary:
        side_by_side(Path(temporary))
        near_the_limits(Path(temporary))
