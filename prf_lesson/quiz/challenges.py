"""Claims to break and targets to hit, by moving the controls of an explorer."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..curves.rankings import rankings
from ..multiclass import Code, faults, min_distance, one_vs_rest_code
from ..scores import Tally, percent, round_half_up
from .questions import Verdict, not_an_attempt

TWO_SETS = {"set 1": (12, 9, 3), "set 2": (50, 23, 9)}
TWO_CLASSES = {"common": (40, 10), "rare": (5, 15)}
Test = Callable[[Any], str | None]  # the explanation once the goal is met, until then None


@dataclass(frozen=True, kw_only=True)
class Challenge:
    id: str
    section: str
    claim: str | None = None
    goal: str
    hint: str
    test: Test
    # "counts", "matrix", "code", "curves", or the lesson's own "threshold", "dial" or "gap"
    explorer: str = "counts"
    start: Any = None
    score: str = "precision"  # the one on the balance
    uses: tuple[str, ...] = ()  # a win that rests on a 0/0 in these would teach the wrong thing
    weighted: bool = False  # whether the balance has the third beam

    def grade(self, state: Any) -> Verdict:
        for score in self.uses:
            if any(group.score(score) is None for group in state.values()):
                return not_an_attempt(f"A {score} is 0/0 now. Find a solution without a 0/0.")
        explanation = self.test(state)
        return Verdict(True, None, explanation) if explanation else not_an_attempt("")


CHALLENGES: dict[str, Challenge] = {}


def _challenge(id: str, section: str, **fields: Any) -> Callable[[Test], Test]:
    """Set the words above a test as a challenge."""

    def register(test: Test) -> Test:
        CHALLENGES[id] = Challenge(id=id, section=section, test=test, **fields)
        return test

    return register


def _shown(*scores: Fraction | None) -> list[Fraction]:
    """Scores as the learner sees them, so that a win is never too small to see."""
    return [round_half_up(score or Fraction(0), 4) for score in scores]


@_challenge(
    "macro-is-lower",
    "02 Break a claim",
    claim="Macro is never above micro.",
    goal="Make macro precision higher than micro precision.",
    hint="Micro is nearer to the set with more predictions. Give that set the lower precision.",
    start=TWO_SETS,
    uses=("precision",),
)
def _macro_above(tally: Tally) -> str | None:
    macro, micro = _shown(tally.macro().precision, tally.micro().precision)
    if macro <= micro:
        return None
    return (
        f"Macro precision is {percent(macro)}, and micro is {percent(micro)}. Micro gives more "
        "weight to a set with more predictions. Here that extra weight goes to low precision."
    )


@_challenge(
    "micro-30-above",
    "02 Make a large gap",
    goal="Make micro precision at least 30 percentage points higher than macro precision.",
    hint="Give set 1 a very low precision. Give set 2 a very high one, and more predictions.",
    start=TWO_SETS,
    uses=("precision",),
)
def _micro_far_above(tally: Tally) -> str | None:
    macro, micro = _shown(tally.macro().precision, tally.micro().precision)
    if micro - macro < Fraction(30, 100):
        return None
    return (
        f"Micro precision is {percent(micro)} and macro {percent(macro)}. For such a gap, the "
        "groups must differ in both weight and precision."
    )


@_challenge(
    "f1-between",
    "02 Make the two macro F1s differ",
    claim="The mean of the F1s always lies between macro precision and macro recall.",
    goal="Make this mean lower than both. The three numbers are shown under the balance.",
    hint="Give one set many false alarms and no misses, and the other set the opposite.",
    start=TWO_SETS,
    score="f1",
    uses=("precision", "recall"),
)
def _f1_outside(tally: Tally) -> str | None:
    macro = tally.macro()
    f1, precision, recall = _shown(macro.f1, macro.precision, macro.recall)
    if f1 >= min(precision, recall):
        return None
    return (
        f"The mean of the F1s is {percent(f1)}, below both {percent(precision)} and "
        f"{percent(recall)}. In one set the lower score is precision, and in another it is "
        "recall. F1 is nearer to the lower of two scores. The F1 of the means is "
        "different: it always lies between macro precision and macro recall."
    )


@_challenge(
    "two-f1s-apart",
    "02 Make the two macro F1s differ",
    claim="The two macro F1s differ only because of rounding.",
    goal="Make them differ by at least 10 percentage points. Both are shown under the balance.",
    hint="Give one set high precision and low recall, and the other set the opposite.",
    start=TWO_SETS,
    score="f1",
    uses=("precision", "recall"),
)
def _f1s_apart(tally: Tally) -> str | None:
    of_means, mean_of = _shown(tally.macro().f1_of_means, tally.macro().f1)
    if of_means - mean_of < Fraction(10, 100):
        return None
    return (
        f"The F1 of the means is {percent(of_means)}, and the mean of the F1s {percent(mean_of)}. "
        "A low precision or recall lowers its own set's F1 strongly. In the F1 of the means, it "
        "is first averaged with the scores of any other set, so it has less effect. "
        "Both numbers are called macro F1, so always say which one you use."
    )


@_challenge(
    "accuracy-hides",
    "03 Break a claim",
    claim="A model that has 95% accuracy has high scores for every class.",
    goal="Reach 95% accuracy or more, with macro recall at 60% or less.",
    hint="Give the common class many hits and no misses. Give the rare class mostly misses.",
    explorer="matrix",
    start=TWO_CLASSES,
    score="recall",
    uses=("recall",),
)
def _accuracy_hides(tally: Tally) -> str | None:
    accuracy, macro = _shown(tally.micro().recall, tally.macro().recall)
    if accuracy < Fraction(95, 100) or macro > Fraction(60, 100):
        return None
    return (
        f"Accuracy is {percent(accuracy)} while macro recall is {percent(macro)}. "
        "If a class has few items, its misses change the accuracy very little."
    )


@_challenge(
    "largest-pulls-hardest",
    "03 Three more claims",
    claim="The largest class always has the most weight in micro.",
    goal="Give the smaller class the larger disc on the micro precision beam.",
    hint="The weights are the column totals. Let the model predict “rare” for most common items.",
    explorer="matrix",
    start=TWO_CLASSES,
)
def _small_pulls_hardest(tally: Tally) -> str | None:
    weights = dict(zip(tally, tally.micro().weights("precision"), strict=True))
    heaviest = max(weights, key=lambda name: (weights[name], tally[name].support))
    if tally[heaviest].support == max(group.support for group in tally.values()):
        return None
    return (
        f"“{heaviest}” is not the largest class, but it has {weights[heaviest]:,} of the "
        f"{sum(weights.values()):,} predictions. In micro precision, a class's weight is its "
        "number of predictions. Only in micro recall is the weight always the class's size."
    )


@_challenge(
    "weighted-between",
    "03 Three more claims",
    claim="Weighted always lies between micro and macro.",
    goal="Make weighted precision higher than both of the others, or lower than both.",
    hint="Give the common class no false alarms, but many misses.",
    explorer="matrix",
    start={"common": (40, 5), "rare": (10, 10)},
    uses=("precision",),
    weighted=True,
)
def _weighted_outside(tally: Tally) -> str | None:
    weighted, micro, macro = _shown(
        tally.weighted().precision, tally.micro().precision, tally.macro().precision
    )
    if min(micro, macro) <= weighted <= max(micro, macro):
        return None
    return (
        f"Weighted precision is {percent(weighted)}. That is not between micro, {percent(micro)}, "
        f"and macro, {percent(macro)}. It has its own weights: the real cases of each class."
    )


@_challenge(
    "equal-sizes",
    "03 Three more claims",
    claim="If the classes are the same size, micro equals macro.",
    goal="Keep the two row totals equal, and make micro and macro precision differ.",
    hint="Move items within one row, so that one class is predicted more than the other.",
    explorer="matrix",
    start={"rat": (8, 2), "mouse": (2, 8)},
    uses=("precision",),
)
def _equal_sizes_differ(tally: Tally) -> str | None:
    macro, micro = _shown(tally.macro().precision, tally.micro().precision)
    if len({group.support for group in tally.values()}) > 1 or macro == micro:
        return None
    return (
        f"The classes are the same size, but micro precision is {percent(micro)} and macro "
        f"{percent(macro)}. They are not predicted equally often. Equal sizes guarantee only "
        "that micro recall equals macro recall."
    )


@_challenge(
    "survive-one-flip",
    "07 Build a code that survives",
    goal="Build a code book that decodes every class, whichever one model is wrong.",
    hint="Add models. Each new one should split the classes into two pairs, in a new way.",
    explorer="code",
    start=one_vs_rest_code(4),
)
def _survives_one_flip(code: Code) -> str | None:
    if faults(code) or min_distance(code) < 3:
        return None
    return (
        f"Any two words differ in at least {min_distance(code)} places. If one model is wrong, the "
        "answers differ from the true word in one place, and from every other word in two or more."
    )


@_challenge(
    "threshold-best-f1",
    "01 Move the threshold",
    goal="Find the threshold with the highest F1.",
    hint="Another threshold has a higher F1. Use the arrow keys for small steps.",
    explorer="threshold",
)
def _best_f1(sweep: Any) -> str | None:
    if sweep.setting not in sweep.best(lambda counts: counts.f1):
        return None
    return f"F1 is {percent(sweep.now.f1)}. At 0.5 it is {percent(sweep.results[0.5].f1)}."


@_challenge(
    "threshold-recall",
    "01 Move the threshold",
    goal="Get at least 90% recall, with the fewest false alarms.",
    hint="You need the highest threshold at which recall is still 90% or more.",
    explorer="threshold",
)
def _cheapest_recall(sweep: Any) -> str | None:
    if sweep.setting not in sweep.best(lambda c: (c.recall >= Fraction(9, 10), -c.fp)):
        return None
    return f"Recall is {percent(sweep.now.recall)}, with {sweep.now.fp:,} false alarms."


@_challenge(
    "dial-archive",
    "04 Turn the dial",
    goal="The archive wants the fewest errors.",
    hint="Another value of the dial gives fewer errors. Which curve counts every animal equally?",
    explorer="dial",
)
def _fewest_errors(sweep: Any) -> str | None:
    if sweep.setting not in sweep.best(lambda tally: -tally.pooled.fn):
        return None
    here, at_zero = sweep.now.pooled.fn, sweep.results[0].pooled.fn
    return f"Micro F1 is highest here: {here:,} errors. With the dial at 0 there are {at_zero:,}."


@_challenge(
    "dial-survey",
    "04 Turn the dial",
    goal="The survey wants the highest mean of the species' recalls.",
    hint="Which curve shows recall, with the same weight for every species? Find its star.",
    explorer="dial",
)
def _most_found(sweep: Any) -> str | None:
    if sweep.setting not in sweep.best(lambda tally: tally.macro().recall):
        return None
    return f"Macro recall is highest here. The model makes {sweep.now.pooled.fn:,} errors."


@_challenge(
    "dial-every-species",
    "04 Turn the dial",
    goal="A park wants at least 50% recall for every species.",
    hint="Look at the bars, not the curves. Every recall bar must reach the dashed line.",
    explorer="dial",
)
def _half_of_each(sweep: Any) -> str | None:
    lowest = min(counts.recall for counts in sweep.now.values() if counts.support)
    if lowest < Fraction(1, 2):
        return None
    return (
        f"The lowest recall is {percent(lowest)}. The model makes {sweep.now.pooled.fn:,} errors."
    )


@_challenge(
    "gap-drowns",
    "09 Shrink the test set",
    goal="Find a test set where one of the two intervals contains 0, and the other does not.",
    hint="Exactly one interval must cross the line at 0. Try a few hundred items.",
    explorer="gap",
)
def _one_gap_is_unclear(sweep: Any) -> str | None:
    micro, macro = sweep.now.gap("micro"), sweep.now.gap("macro")
    if micro.is_clear == macro.is_clear:
        return None
    name, gap = ("macro", macro) if micro.is_clear else ("micro", micro)
    return f"The {name} gap is {gap}. The models have not changed, but there is less evidence."


@_challenge(
    "higher-is-better",
    "09 Shrink the test set",
    claim="A higher score always means a better model.",
    goal="Find a test set where the gap in macro F1 changes its sign.",
    hint="Macro's dot must move to the other side of 0. Pick several small sets.",
    explorer="gap",
)
def _winner_flips(sweep: Any) -> str | None:
    here, whole = sweep.now.gap("macro"), sweep.results[max(sweep.results)].gap("macro")
    if here.value * whole.value >= 0:
        return None
    return f"On these items, by chance, the macro gap is {here}. On all the items it is {whole}."


@_challenge(
    "perfect-classes-poor-micro",
    "10 Is micro a weighted mean here?",
    claim="Micro AUC always lies between the lowest and the highest AUC of the classes.",
    goal="Keep the AUC of both classes at 100%, and get micro AUC below 50%.",
    hint="Keep item 4 below the other three. What happens if the model gives all four items "
    "a low probability of A?",
    explorer="curves",
    start=(90, 80, 70, 30),
)
def _perfect_classes_poor_micro(of_a: tuple[int, ...]) -> str | None:
    a, b, micro = (ranking.auc for ranking in rankings(of_a).values())
    if min(a, b) < 1 or micro >= Fraction(1, 2):
        return None
    return (
        f"Both classes have an AUC of 100%, and micro AUC is {percent(micro)}. Each class "
        "ranks its own items perfectly. But micro also compares the probabilities of A with "
        "the probabilities of B, and here those of B are too high."
    )
