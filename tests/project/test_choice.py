import pandas as pd
import pytest
from sklearn import metrics

from prf_lesson.project import Client, Parts, check_choice, client_for, show_project
from tests.helpers import ROOT, text

SPECIES = pd.read_csv(ROOT / "data/rodents.csv").species
GUIDE, ARCHIVE, RESERVE, AGENCY = (client_for(number, SPECIES) for number in range(4))
WAYS = {
    "accuracy": metrics.accuracy_score,
    "micro F1": lambda t, p: metrics.f1_score(t, p, average="micro"),
    "macro F1": lambda t, p: metrics.f1_score(t, p, average="macro"),
    "weighted F1": lambda t, p: metrics.f1_score(t, p, average="weighted"),
    "macro recall": metrics.balanced_accuracy_score,
    "macro precision": lambda t, p: metrics.precision_score(t, p, average="macro"),
    "lowest recall": lambda t, p: min(metrics.recall_score(t, p, average=None)),
    "lowest precision": lambda t, p: min(metrics.recall_score(p, t, average=None)),
    "cost": lambda t, p: AGENCY.costs.stack()[list(zip(t, p, strict=True))].mean(),
    "cost, transposed": lambda t, p: AGENCY.costs.stack()[list(zip(p, t, strict=True))].mean(),
}


@pytest.mark.parametrize(
    ("client", "fitting"),
    [
        (GUIDE, ["macro F1"]),
        (ARCHIVE, ["accuracy", "micro F1"]),
        (RESERVE, ["lowest recall"]),
        (AGENCY, ["cost"]),
    ],
)
def test_only_the_number_that_fits_the_client_is_accepted_even_when_rounded(client, fitting):
    def fits(way):
        return check_choice(lambda t, p: round(100 * way(t, p)), client, SPECIES).correct

    assert [name for name, way in WAYS.items() if fits(way)] == fitting


@pytest.mark.parametrize("decimals", [2, 4, 20])
def test_a_score_may_be_rounded_before_it_is_multiplied(decimals):
    def score(true, predicted):
        return 100 * round(WAYS["macro F1"](true, predicted), decimals)

    assert check_choice(score, GUIDE, SPECIES).correct


@pytest.mark.parametrize("classes", [["ill", "well"], ["well", "ill"], ["a", "ill", "b"]])
def test_a_client_who_cares_for_one_class(classes):
    ways = {
        "recall": lambda t, p: metrics.recall_score(t == "ill", p == "ill"),
        "F2": lambda t, p: metrics.fbeta_score(t == "ill", p == "ill", beta=2),
        "F1": lambda t, p: metrics.f1_score(t == "ill", p == "ill"),
        "the others' recall": lambda t, p: metrics.recall_score(t != "ill", p != "ill"),
        "lowest recall": WAYS["lowest recall"],
    }

    def fitting(client):
        def fits(way):
            return check_choice(lambda t, p: 100 * way(t, p), client, classes).correct

        return [name for name, way in ways.items() if fits(way)]

    assert fitting(Client("Us", "", "recall", of="ill")) == ["recall"]
    assert fitting(Client("Us", "", "F-beta", of="ill", beta=2)) == ["F2"]
    with pytest.raises(ValueError, match="of='Ill' is not a class"):
        fitting(Client("Us", "", "recall", of="Ill"))


@pytest.mark.parametrize(
    ("score", "client", "says"),
    [
        (lambda t, p: 100 * WAYS["cost"](t, p) * len(t), AGENCY, "Divide it by"),
        (lambda t, p: WAYS["cost"](t, p) * len(t), AGENCY, "Divide it by"),
        (lambda t, p: 100 * 100 * WAYS["cost"](t, p), AGENCY, "by 100 twice"),
    ],
)
def test_a_slip_in_a_cost_is_named(score, client, says):
    feedback = check_choice(score, client, SPECIES)
    assert not feedback.correct and says in repr(feedback)


@pytest.mark.parametrize(
    ("score", "says"),
    [
        (WAYS["macro F1"], "Multiply the result by 100"),
        (lambda t, p: None, "must return one number"),
        (lambda t, p: metrics.f1_score(t, p, average=None), "must return one number"),
        (lambda t, p: 70, "does not know this number"),
        (lambda t, p: float("nan"), "does not know this number"),
        (lambda t, p: 100 * WAYS["macro recall"](t, p), "calculates macro recall"),
    ],
)
def test_a_slip_in_the_score_is_named(score, says):
    feedback = check_choice(score, GUIDE, SPECIES)
    assert not feedback.correct and says in text(feedback._repr_html_())


@pytest.mark.parametrize("number", [-1, 1000, 2.5, "17", None])
def test_a_number_that_is_no_project(number):
    with pytest.raises(ValueError, match="whole number from 0 to 999"):
        client_for(number, SPECIES)


def test_a_client_must_be_complete():
    with pytest.raises(ValueError, match="gave no table of costs"):
        _ = GUIDE.costs
    with pytest.raises(ValueError, match="must be one of: accuracy"):
        Client("Us", "", "F1")
    with pytest.raises(ValueError, match="needs cost_table"):
        Client("Us", "", "cost per 100 items")
    with pytest.raises(ValueError, match="their class in of="):
        Client("Us", "", "recall")
    with pytest.raises(ValueError, match="needs beta="):
        Client("Us", "", "F-beta", of="ill")


def test_each_agencys_table_is_what_its_words_say():
    agencies = [client_for(number, SPECIES) for number in range(3, 43, 4)]
    assert len({agency.purpose for agency in agencies}) == 10
    for agency in agencies:
        protected = {name for name in SPECIES.unique() if name in agency.purpose}
        assert len(protected) == 3
        for (true, predicted), cost in agency.costs.stack().items():
            wrong = 10 if true in protected else 2 if predicted in protected else 1
            assert cost == (0 if true == predicted else wrong)


def test_a_learners_words_stay_text():
    parts = Parts(ROOT / "data/rodents.csv", "species", 1)
    assert "&lt;i&gt;" in show_project(parts, Client("<i>", "", "accuracy"))._repr_html_()
