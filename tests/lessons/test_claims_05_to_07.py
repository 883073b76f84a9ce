"""What lessons 05 to 07 state as rules, and the figures that they quote from their runs."""

import random
import re
from contextlib import chdir
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, precision_recall_fscore_support
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.svm import SVC

from prf_lesson import Tally, grade
from prf_lesson import multiclass as mc
from tests.helpers import ROOT, cells

WIDGET_CALL = re.compile(r"^(ask|check|challenge|explore\w*|specimen_map|progress)\(", re.M)


@cache
def run(lesson):
    """The variables of a lesson once its code has run, without its widgets."""
    (path,) = (ROOT / "notebooks").glob(f"{lesson}_*.ipynb")
    variables = {}
    with chdir(path.parent):
        for cell in cells(path):
            if cell["cell_type"] == "code":
                exec(WIDGET_CALL.split(cell["source"])[0], variables)
    return SimpleNamespace(**variables)


def assert_quotes(question, figures_by_option):
    """Each option's feedback has these numbers and no others."""
    for option, figures in figures_by_option.items():
        quoted = re.findall(r"\b\d+(?:/\d+)?", grade(question, option).message)
        assert set(quoted) == {str(figure) for figure in figures}, option


@pytest.fixture
def draws():
    return [random.Random(seed) for seed in range(200)]


def label_sets(draw, items=12):
    return [set(draw.sample("abcde", draw.randint(1, 4))) for _ in range(items)]


def tags(draw, words=14):
    return draw.choices(["O", "B-person", "I-person", "B-place", "I-place"], k=words)


def entities(row):
    """(start, end, type) of each name. As in conlleval, a stray I begins one too."""
    letters = "".join({"O": ".", "B-person": "A", "I-person": "a"}.get(t, t[0]) for t in row)
    return {(*m.span(), m[0][0] in "Aa") for m in re.finditer("[Aa]a*|[BI]I*", letters)}


def word_and_entity_f1(true, predicted):
    types = [[tag.split("-")[-1] for tag in row] for row in (true, predicted)]
    by_word = Tally.from_labels(*types, labels=["person", "place"])
    return by_word.micro().f1, Tally.from_spans([true], [predicted]).micro().f1


def random_book(draw):
    models = draw.randint(1, 9)
    return [draw.choices((0, 1), k=models) for _ in range(draw.randint(2, 4))]


def flipped(word, wrong):
    return [bit ^ (model in wrong) for model, bit in enumerate(word)]


# Lesson 05


def test_micro_is_accuracy_with_one_label_and_every_class(draws):
    apart = 0
    for draw in draws:
        true, predicted = (draw.choices("abc", [20, 3, 1], k=40) for _ in range(2))
        tally = Tally.from_labels(true, predicted, labels=list("abc"))
        accuracy = Fraction(sum(t == p for t, p in zip(true, predicted, strict=True)), 40)
        assert tally.micro().precision == tally.micro().recall == tally.micro().f1 == accuracy
        apart += tally.without("a").micro().precision != tally.without("a").micro().recall
    assert apart


def test_naming_fewer_labels_than_there_are_puts_precision_above_recall(draws):
    for draw in draws:
        true, predicted = label_sets(draw), label_sets(draw)
        micro = Tally.from_label_sets(true, predicted).micro()
        assert (micro.precision > micro.recall) == (sum(map(len, predicted)) < sum(map(len, true)))


def test_per_item_is_samples_and_flattening_gives_the_accuracy_over_cells(draws):
    for draw in draws[:20]:
        sets = label_sets(draw), label_sets(draw)
        true, predicted = (np.array([[c in s for c in "abcde"] for s in side]) for side in sets)
        samples = f1_score(true, predicted, average="samples")
        assert Tally.per_item(*sets).macro().f1 == pytest.approx(samples)
        flat = f1_score(true.ravel(), predicted.ravel(), average="micro")
        assert flat == pytest.approx((true == predicted).mean())


def test_leaving_a_class_out_keeps_its_errors_and_is_scikit_learns_labels(draws):
    for draw in draws[:20]:
        true, predicted = (draw.choices("Oab", k=40) for _ in range(2))
        micro = Tally.from_labels(true, predicted).without("O").micro()
        expected = precision_recall_fscore_support(
            true, predicted, labels=["a", "b"], average="micro"
        )
        assert (micro.precision, micro.recall, micro.f1) == pytest.approx(expected[:3])


def test_an_entity_is_a_hit_only_with_its_exact_span_and_type(draws):
    for draw in draws:
        true, predicted = tags(draw), tags(draw)
        real, named = entities(true), entities(predicted)
        counts = Tally.from_spans([true], [predicted]).pooled
        assert tuple(counts) == (len(real & named), len(named - real), len(real - named))


def test_either_words_or_entities_can_score_higher():
    true = ["B-person", "I-person", "O", "B-place", "I-place", "I-place"]
    assert word_and_entity_f1(true, true[:2] + ["O"] * 4) == (Fraction(4, 7), Fraction(2, 3))
    lesson = run("05")
    assert tuple(lesson.by_word.pooled) == (7, 0, 2)
    assert tuple(lesson.by_entity.pooled) == (2, 2, 2)
    assert_quotes("stricter-count", {"words": ["4/7", "2/3"], "entities": ["7/8", "1/2"]})


def test_pooled_counts_do_not_depend_on_the_cut(draws):
    for draw in draws:
        true, predicted = (draw.choices("ab", k=30) for _ in range(2))
        size = draw.randint(1, 30)
        batches = {
            i: Tally.from_labels(true[i : i + size], predicted[i : i + size], ["a", "b"])["a"]
            for i in range(0, 30, size)
        }
        hits = list(zip(true, predicted, strict=True)).count(("a", "a"))
        assert Tally(batches).micro().recall == Fraction(hits, true.count("a"))


def test_what_05_says_of_its_data():
    lesson = run("05")
    true, predicted = lesson.true[0], lesson.predicted[0]
    assert [name.endswith("kangaroo rat") for name in true & predicted] == [True] * 3
    assert predicted - true == {"silky pocket mouse"}
    assert true - predicted == {"southern grasshopper mouse"}
    assert 0.95 < sum(map(len, lesson.predicted)) / sum(map(len, lesson.true)) < 1

    species = lesson.by_species
    assert len(species) == lesson.names.nunique() == 24
    assert set(sorted(species, key=lambda name: species[name].f1)[:10]) == set(lesson.order[-10:])
    assert sum(species[name].support for name in lesson.order[-10:]) < 0.05 * species.pooled.support

    assert (lesson.words["O"].tp, lesson.words.pooled.tp) == (890, 940)
    assert_quotes("background-class", {"falls": [890, 50], "same": [890, 940]})

    fenced = lesson.sites.index.str.contains("out")
    assert fenced.sum() == 3 and lesson.sites[fenced].tp.max() < lesson.sites[~fenced].tp.min() / 5
    assert (lesson.sites.tp / (lesson.sites.tp + lesson.sites.fn)).min() > 0.85

    assert sum(batch.support == 0 for batch in lesson.batches.values()) > len(lesson.batches) / 2
    assert len({row["pooled"] for row in lesson.recalls.values()}) == 1
    assert len({row["mean, 0/0 left out"] for row in lesson.recalls.values()}) == 3


def test_what_05_says_of_the_false_alarms_behind_the_fences():
    lesson = run("05")
    sites = lesson.sites
    rats = pd.read_csv(ROOT / "data/site_rats.csv", index_col="plot_type").loc[sites.index]
    fenced = sites.index.str.contains("out")
    assert rats.merriams.equals(sites.tp + sites.fn)
    assert rats.ords_as_merriams[fenced].equals(sites.fp[fenced])
    assert (rats.ords_as_merriams / rats.ords).min() > 0.75
    assert lesson.rats.iloc[[0, -1], :2].to_numpy().tolist() == [[614, 266], [2, 32]]
    assert lesson.years["plot"].nunique() == 24


# Lesson 06


def test_one_vs_rest_names_the_highest_score_however_many_claim(draws):
    claims = set()
    for draw in draws:
        scores = [draw.uniform(-1, 1) for _ in range(4)]
        assert scores[mc.one_vs_rest(scores).winner] == max(scores)
        claims.add(len(mc.one_vs_rest(scores).claimants))
    assert claims == {0, 1, 2, 3, 4}


@pytest.mark.parametrize("classes", [3, 4, 5])
def test_every_tied_vote_has_a_circle_of_duels(classes):
    for scores in product((-1, 1), repeat=classes * (classes - 1) // 2):
        duels = zip(combinations(range(classes), 2), scores, strict=True)
        beats = {(a, b) if score < 0 else (b, a) for (a, b), score in duels}
        circles = ({(a, b), (b, c), (c, a)} for a, b, c in permutations(range(classes), 3))
        assert not mc.one_vs_one(classes, scores).tied or any(c <= beats for c in circles)


def test_ten_classes_cast_45_votes_and_8_can_win(draws):
    votes = [mc.one_vs_one(10, [draw.uniform(-1, 1) for _ in range(45)]) for draw in draws]
    assert all(sum(vote.votes) == 45 and max(vote.votes) <= 9 for vote in votes)
    assert any(max(vote.votes) == 8 and not vote.tied for vote in votes)


def test_duels_circle_among_equal_classes_and_libraries_break_ties_differently():
    draw = np.random.default_rng(0)
    x, y = draw.normal(size=(60, 2)), np.arange(60) % 3
    places = draw.normal(size=(3000, 2))
    duels = OneVsOneClassifier(LogisticRegression()).fit(x, y)
    scores = np.column_stack([model.decision_function(places) for model in duels.estimators_])
    assert any(mc.one_vs_one(3, row).tied for row in scores)

    svc = SVC(decision_function_shape="ovo").fit(x, y)
    votes = [mc.one_vs_one(3, -row) for row in svc.decision_function(places)]
    assert svc.predict(places).tolist() == [vote.leaders[0] for vote in votes]
    assert any(vote.winner != vote.leaders[0] for vote in votes)


def test_svc_trains_duels_whatever_its_option_says():
    x = np.random.default_rng(0).normal(size=(50, 2))
    svc = SVC(decision_function_shape="ovr").fit(x, np.arange(50) % 10)
    assert (len(svc.intercept_), svc.decision_function(x).shape[1]) == (45, 10)


def test_where_06_says_to_look():
    lesson = run("06")
    claims = (lesson.rest.decision_function([(18, 40), (28, 21)]) > 0).sum(axis=1)
    assert claims[0] > 1 and claims[1] == 0
    duels = [model.decision_function([(22, 35)])[0] for model in lesson.duels.estimators_]
    assert mc.one_vs_one(4, duels).leaders == [0, 2, 3]

    is_a = lesson.y == lesson.rest.classes_[0]
    claimed = lesson.rest.decision_function(lesson.X)[:, 0] > 0
    weight = lesson.four.weight_g
    assert weight[is_a & ~claimed].mean() < weight[is_a & claimed].mean()
    wrongly = pd.crosstab(lesson.y[~is_a], claimed[~is_a], weight[~is_a], aggfunc="mean")
    assert (wrongly[True] > wrongly[False]).all()

    a, *others = np.log(lesson.four.groupby("species")[lesson.measures].median().to_numpy())
    shares = np.linalg.solve(np.vstack([np.transpose(others), np.ones(3)]), [*a, 1])
    assert (shares > 0).all()  # disc A lies inside the triangle of the other three


def test_what_06_says_of_its_run():
    lesson = run("06")
    direct, rest, duels = lesson.tallies.values()
    micro_gap, macro_gap = duels.micro().f1 - rest.micro().f1, duels.macro().f1 - rest.macro().f1
    never = [name for name in rest if rest[name].tp == 0]
    share = sum(rest[name].support for name in never) / rest.pooled.support
    figures = [round(100 * x) for x in (micro_gap, macro_gap, share)]
    assert (len(never), figures) == (5, [11, 25, 13])
    assert_quotes("strategy-gap", {"macro": figures, "micro": figures, "same": figures[:2]})
    assert sum(duels[name].f1 for name in never) / 10 > macro_gap / 2

    gains = {name: duels[name].tp - rest[name].tp for name in rest}
    assert (sum(gains[name] for name in lesson.most_common), sum(gains.values())) == (205, 205 + 61)
    assert (rest["white-throated woodrat"].tp, rest["white-throated woodrat"].support) == (51, 55)
    for average in (Tally.micro, Tally.macro):
        low, middle, high = (average(tally).f1 for tally in (rest, direct, duels))
        assert 0 < high - middle < middle - low


def test_the_order_in_06_depends_on_the_setting():
    direct, rest, duels = run("06").tallies_100.values()
    for average in (Tally.micro, Tally.macro):
        assert abs(average(direct).f1 - average(duels).f1) < 0.002
        assert average(rest).f1 < average(direct).f1 - 0.1


def test_with_trees_the_three_ways_of_06_are_much_closer():
    lesson = run("06")
    for average in (Tally.micro, Tally.macro):
        with_lines = [average(tally).f1 for tally in lesson.tallies.values()]
        with_trees = [average(tally).f1 for tally in lesson.tallies_tree.values()]
        assert max(with_trees) - min(with_trees) < (max(with_lines) - min(with_lines)) / 4


# Lesson 07


def test_any_code_survives_just_as_many_wrong_models_as_its_distance_says(draws):
    for book in map(random_book, draws):
        distance = min(sum(np.not_equal(a, b)) for a, b in combinations(book, 2))
        for flips in range(min(len(book[0]), 4) + 1):
            survives = all(
                mc.decode(book, flipped(word, wrong)) == [k]
                for k, word in enumerate(book)
                for wrong in combinations(range(len(word)), flips)
            )
            if flips <= (distance - 1) // 2 + 1:
                assert survives == (flips <= (distance - 1) // 2)


def test_a_column_of_ones_adds_no_distance(draws):
    for book in map(random_book, draws):
        assert mc.min_distance([[*word, 1] for word in book]) == mc.min_distance(book)


@pytest.mark.parametrize("classes", range(2, 8))
def test_one_wrong_bit_ties_one_vs_rest(classes):
    book = mc.one_vs_rest_code(classes)
    for true, wrong in product(range(classes), repeat=2):
        tied = list(range(classes)) if wrong == true else sorted([true, wrong])
        assert mc.decode(book, flipped(book[true], {wrong})) == tied


def test_two_wrong_models_never_fool_the_exhaustive_code():
    book = mc.exhaustive_code(4)
    assert len(book[0]) == 7 == (2**4 - 2) / 2
    for true, word in enumerate(book):
        nearest = [mc.decode(book, flipped(word, wrong)) for wrong in combinations(range(7), 2)]
        assert all(true in classes for classes in nearest)
        assert {len(classes) > 1 for classes in nearest} == {True, False}
    assert mc.decode(book, flipped(book[0], {5, 6})) == [0]
    assert_quotes("two-wrong-of-seven", {"tie": [6, 7]})


def test_07_decodes_its_books_by_the_rules_of_06(draws):
    lesson = run("07")
    for draw in draws:
        scores = np.array([draw.random() for _ in range(45)])
        highest = scores[:10].argmax()
        assert lesson.outcome(lesson.books["one-vs-rest"], scores[:10], highest) == "right"
        vote = mc.one_vs_one(10, scores, threshold=0.5)
        outcome = lesson.outcome(lesson.books["one-vs-one"], scores.round(), vote.winner)
        assert outcome == ("tied" if vote.tied else "right")


def test_what_07_says_of_its_run():
    lesson = run("07")
    bits, soft = (pd.DataFrame(counts).T for counts in (lesson.by_bits, lesson.by_scores))
    assert bits.loc["trees"].equals(soft.loc["trees"])
    assert set(np.concatenate([lesson.scores["trees", b].ravel() for b in lesson.books])) == {0, 1}
    assert bits.loc["trees", "one-vs-rest"].tolist() == [331, 107, 12]
    assert bits.right["trees"].idxmax() == "random code"
    assert bits.right["trees", "random code"] == 430
    assert bits.right["logistic", "random code"] == bits.right["logistic", "one-vs-rest"] == 406
    assert bits.right["logistic", "one-vs-one"] > 406 + bits.tied["logistic", "random code"]
    assert soft.tied["logistic"].sum() == 0 and soft.right["logistic"].idxmin() == "random code"

    def hits(model):
        model.fit(lesson.X_train, lesson.y_train)
        return sum(model.predict(lesson.X_test) == lesson.y_test)

    logistic = lesson.models["logistic"]
    code, rest = soft.right["logistic", "random code"], soft.right["logistic", "one-vs-rest"]
    assert (code, rest, len(lesson.y_test)) == (417, hits(OneVsRestClassifier(logistic)), 450)
    assert hits(logistic) > code
    forests = [hits(RandomForestClassifier(30, random_state=seed)) for seed in range(5)]
    assert forests[0] == lesson.right["a forest of 30 trees"] == 439 and min(forests) >= 430
    figures = [code, 450, rest]
    assert_quotes("codes-help", {"trees": [430, 450], "logistic": figures, "both": figures})


def test_what_07_says_of_errors_and_ties():
    lesson = run("07")
    assert (mc.min_distance(lesson.books["random code"]) - 1) // 2 == 5
    assert (lesson.beyond.loc["the real errors"] > 3 * lesson.beyond.loc["moved at random"]).all()
    unclaimed = lesson.scores["trees", "one-vs-rest"].sum(axis=1) == 0
    assert set(np.array(lesson.smallest)[unclaimed]) == {0}
    tally = Tally.from_labels(lesson.y_test, lesson.smallest)
    assert (tally[0].fp, tally.pooled.fp) == (53, 88)
    assert tally.macro().precision - tally.micro().precision > 0.05


def test_equal_classes_tie_macro_to_micro_for_recall_only(draws):
    true, apart = list("abc" * 10), 0
    for draw in draws:
        tally = Tally.from_labels(true, draw.choices("abc", k=30))
        assert tally.macro().recall == tally.micro().recall
        apart += tally.macro().precision != tally.micro().precision
    assert apart
