"""A worked solution to lesson 11, for any project number.

    .venv/bin/python handouts/project_solution.py 17

It prints the client, every validation score, and a report of five sentences. A learner's
figures will differ with their choice of model, but their split and their client are these.
"""

import argparse
from dataclasses import dataclass
from functools import partial
from textwrap import fill

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from prf_lesson import Tally, percent
from prf_lesson.files import kit_folder
from prf_lesson.project import Client, client_for, interval
from prf_lesson.project.parts import split

FEATURES = ["foot_mm", "weight_g"]
DIALS = [0, 0.25, 0.5, 0.75, 1, 1.25]
COST = "cost per 100 items"
REASONS = {
    "accuracy": "each wrong label takes you the same time to correct",
    "macro F1": "every species is equally important to you, and so are both kinds of error",
    "lowest recall": "you judge a model by the species for which it finds the smallest share",
    COST: "you told us what each kind of error costs",
}


def score(client: Client, true: pd.Series, predicted: pd.Series) -> float:
    """The deciding number that fits each kind of client."""
    if client.deciding_number == "accuracy":
        value = metrics.accuracy_score(true, predicted)
    elif client.deciding_number == "macro F1":
        value = metrics.f1_score(true, predicted, average="macro")
    elif client.deciding_number == "lowest recall":
        value = min(metrics.recall_score(true, predicted, average=None))
    else:
        matrix = metrics.confusion_matrix(true, predicted, labels=client.costs.index)
        value = (matrix * client.costs).sum().sum() / len(true)
    return float(100 * value)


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
    """Tables of costs to predict with: settings of the dial, and the client's own table."""
    shares = train.species.value_counts(normalize=True)
    rules = {}
    for dial in DIALS:
        costs = pd.DataFrame(dict.fromkeys(shares.index, 1 / shares**dial))
        for species in shares.index:
            costs.loc[species, species] = 0
        rules[f"the dial at {dial}"] = costs
    if client.cost_table is not None:
        rules["your table of costs"] = client.costs
    return rules


def predict(model: Pipeline, costs: pd.DataFrame, rows: pd.DataFrame) -> pd.Series:
    """For each row, the species with the lowest expected cost."""
    table = model.predict_proba(rows[FEATURES])
    probabilities = pd.DataFrame(table, rows.index, model.classes_)
    return (probabilities @ costs).idxmin(axis=1)


@dataclass(frozen=True)
class Solution:
    client: Client
    tried: pd.Series  # the validation score of each model with each rule
    chosen: tuple[str, str]
    validation: pd.DataFrame  # with the column `predicted`
    test: pd.DataFrame  # with the columns `predicted` and `do_nothing`


def solve(number: int) -> Solution:
    animals = pd.read_csv(kit_folder() / "data" / "rodents.csv")
    client = client_for(number, animals.species)
    train, validation, test = split(animals, "species", number)
    models = trained_models(train)
    rules = rules_for(client, train)

    scores = {}
    for model_name, model in models.items():
        for rule_name, costs in rules.items():
            predicted = predict(model, costs, validation)
            scores[model_name, rule_name] = score(client, validation.species, predicted)
    best = min if client.deciding_number == COST else max
    model_name, rule_name = best(scores, key=lambda names: scores[names])

    # The choice is made. Only now is the test part used.
    chosen = partial(predict, models[model_name], rules[rule_name])
    validation = validation.assign(predicted=chosen(validation))
    test = test.assign(predicted=chosen(test), do_nothing=train.species.mode()[0])
    return Solution(client, pd.Series(scores), (model_name, rule_name), validation, test)


def report(solution: Solution) -> str:
    client = solution.client
    test = solution.test
    name = client.deciding_number
    unit = "" if name == COST else "%"
    model_name, rule_name = solution.chosen
    on_test = score(client, test.species, test.predicted)
    low, high = interval(client, test.species, test.predicted)
    baseline = score(client, test.species, test.do_nothing)
    lead = abs(on_test - baseline)
    gain = f"saves {lead:.1f} per 100 animals" if name == COST else f"is {lead:.1f} points better"
    tally = Tally.from_labels(test.species, test.predicted)
    weakest = min(tally, key=lambda species: tally[species].recall or 0)
    counts = tally[weakest]
    advice = "so do not rely on the model alone to find this species"
    if client.minimum is not None and on_test >= client.minimum:
        advice = "so every species reached your minimum, but please check again on more animals"
    elif client.minimum is not None:
        advice = f"which is below your minimum, {advice}"
    sentences = [
        f"1. We judged the models by their {name}, because {REASONS[name]}.",
        f"2. We chose {model_name} with {rule_name}, and on {len(test):,} test animals its "
        f"{name} is {on_test:.2f}{unit} (95% interval: {low:.1f} to {high:.1f}).",
        f"3. Always predicting the commonest species gets {baseline:.2f}{unit} on those animals, "
        f"so our model {gain}.",
        f"4. On the validation part our model got {solution.tried[solution.chosen]:.2f}{unit}, "
        "but we chose it because it did best there, so please use the test score, and remember "
        "that luck in the sample affects both.",
        f"5. The lowest recall is {percent(counts.recall)}, for the {weakest} ({counts.tp} of "
        f"{counts.support} found), {advice}.",
    ]
    return "\n".join(fill(sentence, subsequent_indent="   ") for sentence in sentences)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="A worked solution to lesson 11.")
    parser.add_argument("number", type=int, help="the learner's project number")
    try:
        solution = solve(parser.parse_args(arguments).number)
    except ValueError as error:
        parser.error(str(error))
    print(fill(repr(solution.client)), end="\n\n")
    print(f"The {solution.client.deciding_number} on the validation part:")
    print(solution.tried.round(2).to_string(), end="\n\n")
    print(report(solution))


if __name__ == "__main__":
    main()
