"""Lesson 11: the worked solution and the intervals on every project number, and `mark`."""

import io
import shutil
import subprocess
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from prf_lesson.project import Client, client_for, interval
from prf_lesson.project import worked_solution as worked
from prf_lesson.project.clients import COST, HIGHEST_NUMBER
from prf_lesson.project.parts import split
from tests.helpers import ROOT
from tests.project.learners import Learner, with_a_deep_tree

ANIMALS = pd.read_csv(ROOT / "data/rodents.csv")
RAREST = "hispid cotton rat"
HAND_INS = 120


def measure(number):
    client, tried, opening = worked.solve(number)
    parts = train, validation, test = split(ANIMALS, "species", number)
    validation = validation.assign(predicted=opening.validation_predicted)
    test = test.assign(predicted=opening.test_predicted)
    tree = DecisionTreeClassifier(max_depth=2, random_state=0)
    tree.fit(train[worked.FEATURES], train.species)
    predicted = tree.predict(validation[worked.FEATURES])
    start = client.score(client.deciding_number, validation.species, predicted)
    on_validation = tried.iloc[0]
    on_test = client.score(client.deciding_number, test.species, test.predicted)
    better = -1 if client.deciding_number == COST else 1
    sizes = pd.DataFrame([part.species.value_counts() for part in parts]).fillna(0)
    scores = {
        "client": client.name,
        "fewest of a species in a part": sizes.min(axis=None),
        "validation": on_validation,
        "test": on_test,
        "test score is exactly 50": on_test == 50,
        "lead over the starting model": better * (on_validation - start),
        "validation better than test by": better * (on_validation - on_test),
        "validation was better": on_validation * better > on_test * better,
        "minimum missed on test": on_test < (client.minimum or 0),
    }
    unseen = pd.concat([validation, test])
    populations = {
        "worked solution": unseen,
        "starting tree": unseen.assign(predicted=tree.predict(unseen[worked.FEATURES])),
    }
    held = [
        {"model": model, **row}
        for model, population in populations.items()
        for row in coverage(number, population)
    ]
    return scores, held


def coverage(number, population):
    """Draw a test part from a model's unseen animals, whose score is the one to be held."""
    sample = population.groupby("species").sample(frac=0.5, replace=True, random_state=number)
    plain = ["accuracy", "macro F1", "weighted F1", "macro recall", "lowest recall"]
    clients = [Client("", "", name) for name in plain]
    clients.append(client_for(number - number % 4 + 3, ANIMALS.species))  # an agency
    for species in (RAREST, "cactus mouse"):
        clients.append(Client("", "", "recall", of=species))
        clients.append(Client("", "", "F-beta", of=species, beta=2))
    for client in clients:
        truth = client.score(client.deciding_number, population.species, population.predicted)
        low, high = interval(client, sample.species, sample.predicted)
        yield {"number": client.number_in_words, "held": low <= truth <= high, "width": high - low}


def make_hand_ins(folder):
    for number in range(1, HAND_INS + 1):
        name = client_for(number, ANIMALS.species).deciding_number
        place = folder / f"Learner {number}_{number}_assignsubmission_file"
        with redirect_stdout(io.StringIO()):
            learner = Learner(place, *with_a_deep_tree(number, name))
        learner.hand_in(worked.WHY[name], worked.TRUST, worked.ADVICE)
    return shutil.make_archive(folder, "zip", folder)


def seconds_to_mark():
    with TemporaryDirectory() as folder:
        zipped = make_hand_ins(Path(folder, "handed_in"))
        start = time.perf_counter()
        command = [sys.executable, "-m", "prf_lesson", "mark", zipped]
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - start


if __name__ == "__main__":
    scores, held = zip(*map(measure, range(HIGHEST_NUMBER + 1)), strict=True)
    for client, rows in pd.DataFrame(scores).groupby("client"):
        summary = rows.drop(columns="client").astype(float).agg(["min", "mean", "max"])
        print(f"{client}, {len(rows)} numbers\n{summary.T.round(2)}\n")
    intervals = pd.DataFrame(row for rows in held for row in rows).groupby(["model", "number"])
    print(intervals.agg({"held": "mean", "width": ["min", "mean"]}).round(3).to_string())
    print(f"\nMarking {HAND_INS} hand-ins in a zip file: {seconds_to_mark():.1f} s", flush=True)
