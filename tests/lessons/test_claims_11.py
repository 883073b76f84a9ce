"""Lesson 11 as a learner fills it in, the worked solution, and what the lesson claims."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.datasets import load_wine

from prf_lesson import Tally
from prf_lesson.project import check_choice, check_report, client_for, save_opening
from prf_lesson.project import worked_solution as worked
from prf_lesson.project.openings import read_openings
from prf_lesson.project.parts import split
from prf_lesson.quiz.toml_bank import bank
from prf_lesson.scores.sweeps import by_dial
from tests.helpers import ROOT
from tests.project.learners import (
    MORE_MODELS,
    OWN_DATA,
    PROSE,
    READY,
    STEP_1,
    WORDS,
    Learner,
    choose,
)

(CLIENTS_RULE,) = re.findall(r"add the line `(.*?)`", PROSE)
ONE_CLASS = re.findall(r'^\| `(".*?)` \| `(.*)` \|$', PROSE, re.M)
ANIMALS = pd.read_csv(ROOT / "data/rodents.csv")
ONE_OF_EACH_CLIENT = [*(pytest.param(n, marks=pytest.mark.slow) for n in (16, 17, 18)), 19]


@pytest.fixture(scope="module")
def notebook(tmp_path_factory):
    """With `ready` set, but with a deciding number that does not fit."""
    return Learner(
        tmp_path_factory.mktemp("lesson"), READY, skip=("picture(", "progress()", "ask(")
    )


def test_the_test_part_stays_closed_until_the_deciding_number_fits(notebook):
    assert notebook["part"] == "practice" and list(notebook.folder.iterdir()) == []


@pytest.mark.parametrize("number", [0, 4])
def test_a_learner_who_typed_no_number_is_told(capsys, number):
    exec(STEP_1.replace("number = 0", f"number = {number}").replace("..", ROOT.as_posix()), {})
    assert ("Type your own number" in capsys.readouterr().out) == (number == 0)


def test_until_the_learner_is_ready_no_variable_holds_a_test_animal(tmp_path):
    learner = Learner(tmp_path, choose("macro F1"))
    assert learner["fits"] and list(tmp_path.iterdir()) == []
    test = split(ANIMALS, "species", 0)[2]
    values = [*learner.variables.values(), *vars(learner["parts"]).values()]
    tables = [v for v in values if isinstance(v, pd.DataFrame) and "foot_mm" in v]
    assert tables and all(table.index.intersection(test.index).empty for table in tables)


@pytest.mark.parametrize("number", ONE_OF_EACH_CLIENT)
def test_the_worked_solution_matches_the_facts_and_the_notebooks_ideas_beat_its_start(
    number, tmp_path
):
    solution = worked.solve(number)
    client, validation, test = solution.client, solution.validation, solution.test
    assert check_choice(lambda t, p: worked.score(client, t, p), client, ANIMALS.species).correct
    pairs = (validation.species, validation.predicted), (test.species, test.predicted)
    save_opening(tmp_path / "worked.json", *pairs, test.do_nothing)
    checked = check_report(worked.report(solution), client, tmp_path / "worked.json")
    assert checked.is_numbered and checked.unmatched == []

    has_costs = client.cost_table is not None
    rule = CLIENTS_RULE if has_costs else 'rules["dial 1"] = cost_table(1 / shares)'
    learner = Learner(
        tmp_path,
        ("number = 0", f"number = {number}"),
        choose(client.deciding_number),
        ("# YOUR TURN: add rules here", f"{rule}\n{MORE_MODELS}"),
        ('my_model = models["small tree"]', 'my_model = models["logistic"]'),
        READY,
    )
    assert list(learner["true"].index) == list(test.index)
    facts = learner.hand_in("").facts
    baseline = learner["score"](test.species, test.do_nothing)
    assert (facts.test, facts.validation, facts.baseline, facts.low, facts.high) == pytest.approx(
        (learner["after"], learner["before"], baseline, learner["low"], learner["high"])
    )

    better = -1 if has_costs else 1
    tried = better * learner["tried"]
    start = tried.loc["small tree"].max()
    assert tried.loc["logistic"].max() > start + 5
    assert better * solution.tried[solution.chosen] > start + 5


def test_the_solution_prints_a_report_or_says_what_is_wrong(capsys):
    worked.main(["17"])
    assert re.search(r"The archive says.*\n5\. The lowest recall", capsys.readouterr().out, re.S)
    with pytest.raises(SystemExit):
        worked.main(["1000"])
    assert "from 0 to 999" in capsys.readouterr().err


def test_every_species_is_in_each_part_and_the_training_part_gives_the_same_client():
    for number in range(3, 1000, 52):
        parts = split(ANIMALS, "species", number)
        for part in parts:
            sizes = part.species.value_counts()
            assert len(sizes) == 10 and sizes.min() >= 6
        assert parts[1].species.value_counts().min() in (6, 7)  # as the lesson says
        assert sorted(pd.concat(parts).capture) == sorted(ANIMALS.capture)
        clients = [client_for(number, rows.species) for rows in (parts[0], ANIMALS)]
        assert clients[0].purpose == clients[1].purpose


def test_ones_own_data_works_as_the_lesson_says(tmp_path):
    wine = load_wine(as_frame=True).frame  # its classes are numbers
    names = {"alcohol": "length", "hue": "width", "target": "kind"}
    wine.rename(columns=names).to_csv(tmp_path / "my_data.csv")
    learner = Learner(tmp_path, (STEP_1, OWN_DATA), choose("macro F1"), READY)
    assert learner.hand_in("").facts.test == pytest.approx(learner["after"])


@pytest.mark.parametrize(("ending", "code"), ONE_CLASS, ids=["recall", "F-beta"])
def test_a_column_of_text_and_a_client_of_one_class_work_as_the_lesson_says(tmp_path, ending, code):
    notes = [("a high fever", "ill")] * 20 + [("no pain", "well")] * 50 + [("no pain", "ill")] * 10
    pd.DataFrame(notes, columns=["review", "kind"]).to_csv(tmp_path / "my_data.csv")
    own = OWN_DATA.replace('["length", "width"]', '"review"').replace('"macro F1"', ending)
    tree = 'models["small tree"] = DecisionTreeClassifier(max_depth=2, random_state=0)'
    edits = [(STEP_1, own), choose(code), (tree, WORDS), ('["small tree"]', '["words"]'), READY]
    learner = Learner(tmp_path, *edits)
    assert 0 < learner.hand_in("").facts.test == pytest.approx(learner["after"])
    assert read_openings(tmp_path / learner["file"])[0].client == learner["client"]


def test_the_dial_is_a_table_of_costs_and_the_cheapest_rule_has_the_lowest_macro_f1(notebook):
    old, probabilities = notebook["old"], notebook["probabilities"]
    shares = old.species.value_counts(normalize=True)
    for turn in (0.5, 1):
        costs = notebook["cost_table"](1 / shares**turn)
        predicted = notebook["least_cost"](probabilities, costs)
        dial = by_dial(old.species, probabilities, None).results[turn]
        assert dict(Tally.from_labels(old.species, predicted)) == dict(dial)

    def macro_f1(name):
        return metrics.f1_score(old.species, old[name], average="macro")

    assert min(["plain", "balanced", "least cost"], key=macro_f1) == "least cost"
    assert bank()["cheapest-rule-macro-f1"].right == {"lowest"}


def test_the_order_of_a_tables_columns_does_not_change_the_total_cost(notebook):
    costs = pd.DataFrame({"rare": [1, 0], "common": [0, 10]}, index=["common", "rare"])
    true, predicted = ["rare", "common", "common"], ["common", "rare", "rare"]
    assert notebook["total_cost"](true, predicted, costs) == 10 + 1 + 1


def test_the_answers_about_costs():
    costs = np.array([[0, 1], [10, 0]])  # common, then rare
    question = bank()["cost-of-a-matrix"]
    (right,) = [option for option in question.options if option.key in question.right]
    assert int(right.text) == (question.matrix * costs).sum()
    cheapest = ["common", "rare"][np.argmin([0.8, 0.2] @ costs)]
    assert bank()["least-expected-cost"].right == {cheapest}


def test_the_best_of_many_validation_scores_is_too_good_on_average_but_not_every_time():
    draw = np.random.default_rng(0)
    accuracies = draw.uniform(0.8, 0.85, (500, 40))
    validation, test = draw.binomial(1000, accuracies, (2, 500, 40))
    best = validation.argmax(axis=1)
    drops = (validation - test)[range(500), best]
    assert drops.mean() > 0 > drops.min()
