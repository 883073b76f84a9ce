"""A worked solution to lesson 11, for any project number.

    .venv/bin/python handouts/project_solution.py 17

It prints the client, every validation score, the facts and three answers. A learner's
figures will differ with their choice of model, but their split and their client are these.
"""

import argparse
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import fill

import numpy as np
import pandas as pd
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from prf_lesson.files import kit_folder
from prf_lesson.project import Client, Parts, client_for
from prf_lesson.project.clients import COST
from prf_lesson.project.facts import facts_of
from prf_lesson.project.openings import Opening, read_openings
from prf_lesson.views.markup import render

FEATURES = ["foot_mm", "weight_g"]
STRENGTHS = [0, 0.25, 0.5, 0.75, 1, 1.25]
WHY = {
    "accuracy": "Each wrong label takes you the same time, and accuracy counts each one once.",
    "macro F1": "Every page is equally important to you, and both kinds of error harm a page.",
    "lowest recall": "You judge a model by the species for which it finds the smallest share.",
    COST: "You told us what each kind of error costs, so we added up those costs.",
}
TRUST = (
    "Trust the test score. We chose the model that did best on the validation part, so that "
    "score tends to be too good. The test part is a small sample, so plan for any value in the "
    "interval. We do not know how the model does in other places or years."
)
ADVICE = (
    "Do not rely on the model alone for the weakest species. Ask a person to check the animals "
    "of about its size. Its recall comes from few animals, so measure it again on more."
)


def trained_models(train: pd.DataFrame) -> dict[str, Pipeline]:
    """Both use the logarithms, since large animals vary by more grams than small ones."""
    classifiers = {
        "logistic regression": LogisticRegression(C=100, max_iter=1000),
        "quadratic discriminant analysis": QuadraticDiscriminantAnalysis(),
    }
    models = {}
    for name, classifier in classifiers.items():
        model = make_pipeline(FunctionTransformer(np.log), StandardScaler(), classifier)
        models[name] = model.fit(train[FEATURES], train.species)
    return models


def rules_for(client: Client, train: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Tables of costs to predict with: those of `favour_rare`, and the client's own."""
    shares = train.species.value_counts(normalize=True)
    rules = {}
    for strength in STRENGTHS:
        costs = pd.DataFrame(dict.fromkeys(shares.index, 1 / shares**strength))
        for species in shares.index:
            costs.loc[species, species] = 0
        rules[f"strength {strength}"] = costs
    if client.cost_table is not None:
        rules["client"] = client.costs
    return rules


def predict(model: Pipeline, costs: pd.DataFrame, rows: pd.DataFrame) -> pd.Series:
    """For each row, the species with the lowest expected cost."""
    table = model.predict_proba(rows[FEATURES])
    probabilities = pd.DataFrame(table, rows.index, model.classes_)
    return (probabilities @ costs).idxmin(axis=1)


def solve(number: int) -> tuple[Client, pd.Series, Opening]:
    """The client, the validation scores with the best first, and the opening of that best one."""
    parts = Parts(kit_folder() / "data" / "rodents.csv", "species", number)
    client = client_for(number, parts.train.species)
    models = trained_models(parts.train)
    rules = rules_for(client, parts.train)
    score = partial(client.score, client.deciding_number, parts.validation.species)

    scores = {}
    for model_name, model in models.items():
        for rule_name, costs in rules.items():
            scores[model_name, rule_name] = score(predict(model, costs, parts.validation))
    tried = pd.Series(scores).sort_values(ascending=client.deciding_number == COST, kind="stable")
    model_name, rule_name = tried.index[0]

    # The choice is made. Only now is the test part used.
    with TemporaryDirectory() as folder:
        file = Path(folder, "predictions.json")
        parts.open_test(partial(predict, models[model_name], rules[rule_name]), client, file)
        return client, tried, read_openings(file)[0]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="A worked solution to lesson 11.")
    parser.add_argument("number", type=int, help="the learner's project number")
    try:
        client, tried, opening = solve(parser.parse_args(arguments).number)
    except ValueError as error:
        parser.error(str(error))
    print(fill(repr(client)), end="\n\n")
    print("The validation scores. We chose the first.")
    print(tried.round(2).to_string(), end="\n\n")
    print(fill(render("project", "paragraph", facts_of([opening], client)).striptags()))
    for number, answer in enumerate([WHY[client.deciding_number], TRUST, ADVICE], start=1):
        print(f"\n{fill(f'{number}. {answer}')}")


if __name__ == "__main__":
    main()
