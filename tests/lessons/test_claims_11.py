"""Lesson 11 as a learner fills it in, the worked solution, and what the lesson claims."""

import re
from types import FunctionType

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.datasets import load_wine

from prf_lesson import Tally
from prf_lesson.project import Client, client_for, interval, intervals
from prf_lesson.project import worked_solution as worked
from prf_lesson.project.facts import facts_of
from prf_lesson.project.openings import read_openings
from prf_lesson.project.parts import split
from prf_lesson.quiz.toml_bank import bank
from prf_lesson.scores.sweeps import by_dial
from tests.helpers import ROOT, core_cells
from tests.project.learners import (
    CELLS,
    GUIDE,
    MORE_MODELS,
    OWN_DATA,
    PROSE,
    STEP_1,
    WORDS,
    Learner,
    choose,
    ready_for,
    with_a_deep_tree,
)

(CLIENTS_RULE,) = re.findall(r"add the line `(.*?)`", PROSE)
ONE_CLASS = re.findall(r'^\| `(".*?)` \| `(.*)` \|$', GUIDE, re.M)
ANIMALS = pd.read_csv(ROOT / "data/rodents.csv")
ONE_OF_EACH_CLIENT = [*(pytest.param(n, marks=pytest.mark.slow) for n in (16, 17, 18)), 19]


@pytest.fixture(scope="module")
def notebook(tmp_path_factory):
    """Ready to open the test part, but with a deciding number that does not fit."""
    skip = ("picture(", "progress()", "ask(")
    return Learner(tmp_path_factory.mktemp("lesson"), ready_for(0), skip=skip)


def facts_and_own_score(learner):
    """What the kit writes, and the test score by the learner's own function."""
    openings = read_openings(learner.folder / learner["file"])
    columns = pd.Series(openings[-1].test_true), pd.Series(openings[-1].test_predicted)
    return facts_of(openings, learner["client"]), learner["score"](*columns)


def test_the_lesson_starts_with_the_client_and_its_main_path_is_short():
    main_path = core_cells(ROOT / "notebooks/11_project.ipynb")
    assert main_path[1]["source"] == STEP_1
    assert sum(len(c["source"].split()) for c in main_path if c["cell_type"] == "markdown") < 1400


def test_run_all_ends_at_what_to_hand_in():
    assert "## What to hand in" in CELLS[-2]["source"]
    assert "Not ready to hand in." in "".join(CELLS[-1]["outputs"][0]["data"]["text/plain"])


def test_the_test_part_stays_closed_until_the_deciding_number_fits(notebook):
    assert list(notebook.folder.iterdir()) == []


def test_another_number_opens_no_test_part_by_itself(tmp_path):
    learner = Learner(tmp_path, *with_a_deep_tree(17, "accuracy"))
    learner.edit("number = 17", "number = 21")  # the same client
    learner.run_all()
    assert learner["choice"].correct
    assert [file.name for file in tmp_path.iterdir()] == ["project_17_predictions.json"]


@pytest.mark.parametrize("number", [0, 4])
def test_a_learner_who_typed_no_number_is_told(capsys, number):
    exec(STEP_1.replace("number = 0", f"number = {number}").replace("..", ROOT.as_posix()), {})
    assert ("Type your own number" in capsys.readouterr().out) == (number == 0)


def test_until_the_learner_is_ready_no_variable_holds_a_test_animal(tmp_path):
    learner = Learner(tmp_path, choose("macro F1"))
    assert learner["choice"].correct and list(tmp_path.iterdir()) == []
    test = split(ANIMALS, "species", 0)[2]
    values = [*learner.variables.values(), *vars(learner["parts"]).values()]
    tables = [v for v in values if isinstance(v, pd.DataFrame) and "foot_mm" in v]
    assert tables and all(table.index.intersection(test.index).empty for table in tables)


@pytest.mark.parametrize("number", ONE_OF_EACH_CLIENT)
def test_the_worked_solution_matches_the_facts_and_the_notebooks_ideas_beat_its_start(
    number, tmp_path
):
    client, solutions_scores, opening = worked.solve(number)
    has_costs = client.cost_table is not None
    rule = CLIENTS_RULE if has_costs else 'rules["strength 1"] = favour_rare(1)'
    learner = Learner(
        tmp_path,
        ("number = 0", f"number = {number}"),
        choose(client.deciding_number),
        ("# YOUR TURN: add rules here", f"{rule}\n{MORE_MODELS}"),
        ('pick(models, "small tree")', 'pick(models, "logistic")'),
        ready_for(number),
    )
    score = learner["score"]
    assert read_openings(tmp_path / learner["file"])[0].test_true == opening.test_true
    facts, own_score = facts_and_own_score(learner)
    baseline = score(opening.test_true, [learner["commonest"]] * len(opening.test_true))
    assert (facts.test, facts.validation, facts.baseline) == pytest.approx(
        (own_score, learner["tried"].loc["logistic", "strength 0"], baseline)
    )

    better = -1 if has_costs else 1
    tried = better * learner["tried"]
    start = tried.loc["small tree"].max()
    assert tried.loc["logistic"].max() > start + 5
    chosen = better * score(opening.validation_true, opening.validation_predicted)
    assert start + 5 < chosen == pytest.approx((better * solutions_scores).max())


def test_the_solution_prints_a_report_or_says_what_is_wrong(capsys):
    worked.main(["17"])
    assert re.search(
        r"The archive says.*The deciding number.*\n3\. ", capsys.readouterr().out, re.S
    )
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


def test_ones_own_data_works_as_the_guide_says(tmp_path):
    wine = load_wine(as_frame=True).frame  # its classes are numbers
    names = {"alcohol": "length", "hue": "width", "target": "kind"}
    wine.rename(columns=names).to_csv(tmp_path / "my_data.csv")
    learner = Learner(tmp_path, (STEP_1, OWN_DATA), choose("macro F1"), ready_for(1))
    facts, own_score = facts_and_own_score(learner)
    assert facts.test == pytest.approx(own_score)


@pytest.mark.parametrize(("ending", "code"), ONE_CLASS, ids=["recall", "F-beta"])
def test_a_column_of_text_and_a_client_of_one_class_work_as_the_guide_says(tmp_path, ending, code):
    notes = [("a high fever", "ill")] * 20 + [("no pain", "well")] * 50 + [("no pain", "ill")] * 10
    pd.DataFrame(notes, columns=["review", "kind"]).to_csv(tmp_path / "my_data.csv")
    own = OWN_DATA.replace('["length", "width"]', '"review"').replace('"macro F1"', ending)
    tree = 'models["small tree"] = DecisionTreeClassifier(max_depth=2, random_state=0)'
    edits = [
        (STEP_1, own),
        choose(code),
        (tree, WORDS),
        ('"small tree")', '"words")'),
        ready_for(1),
    ]
    learner = Learner(tmp_path, *edits)
    facts, own_score = facts_and_own_score(learner)
    assert 0 < facts.test == pytest.approx(own_score)
    assert read_openings(tmp_path / learner["file"])[0].client == learner["client"]


@pytest.mark.parametrize("strength", [0, 0.5, 1])
def test_the_strength_is_lesson_04s_dial(notebook, strength):
    old, probabilities = notebook["old"], notebook["probabilities"]
    favour_rare = FunctionType(
        notebook["favour_rare"].__code__, notebook.variables | {"train": old}
    )
    predicted = notebook["least_cost"](probabilities, favour_rare(strength))
    dial = by_dial(old.species, probabilities, None).results[strength]
    assert dict(Tally.from_labels(old.species, predicted)) == dict(dial)
    assert predicted.equals(probabilities.idxmax(axis=1)) == (strength == 0)


@pytest.mark.parametrize(("rare_miss", "place"), [(10, 0), (5, 1)])
def test_the_place_of_the_cheapest_predictions_macro_f1(notebook, rare_miss, place):
    old = notebook["old"].copy()
    costs = notebook["example_costs"].replace(10, rare_miss)
    old["least cost"] = notebook["least_cost"](notebook["probabilities"], costs)
    names = ["plain", "balanced", "least cost"]
    by_f1 = sorted(names, key=lambda n: metrics.f1_score(old.species, old[n], average="macro"))
    cheapest = min(names, key=lambda n: notebook["total_cost"](old.species, old[n], costs))
    assert cheapest == by_f1[place] == "least cost"
    assert bank()["cheapest-rule-macro-f1"].right == {"lowest"}


def test_imaginary_hits_make_the_interval_lopsided(notebook, monkeypatch):
    fifth = notebook["fifth"]
    assert (fifth.plain.nunique(), fifth.balanced.nunique()) == (8, 10)

    def above_less_below(name):
        f1 = 100 * metrics.f1_score(fifth.species, fifth[name], average="macro")
        low, high = interval(Client("", "", "macro F1"), fifth.species, fifth[name])
        return (high - f1) - (f1 - low)

    assert above_less_below("plain") > 2 and above_less_below("balanced") < 0
    monkeypatch.setattr(intervals, "IMAGINARY", 1e-9)
    assert above_less_below("plain") < 0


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
