"""Four items' probabilities over the ROC curves that they give."""

from markupsafe import Markup

from ..scores import percent
from ..views.markup import as_image, render
from ..widgets.controls import Number, NumberControl
from ..widgets.live import Explorer, bar
from .rankings import CERTAIN, TRUE_CLASSES, Ranking, rankings

TITLES = {"A": "class A", "B": "class B", "micro": "micro"}


class CurvesExplorer(Explorer[tuple[int, ...]]):
    """Its state is each item's probability of class A, as a whole percentage."""

    def __init__(self, of_a: tuple[int, ...]) -> None:
        super().__init__(of_a)
        self.controls = [self._control(item) for item in range(len(TRUE_CLASSES))]
        rows = bar(*self.controls[:2]), bar(*self.controls[2:])
        self.lay_out(*rows, self.message, self.view)
        self.show(of_a)

    def picture(self, still: bool = False) -> Markup:
        by_name = rankings(self.state)
        description = " ".join(_in_words(TITLES[name], each) for name, each in by_name.items())
        svg = render("curves", "picture", by_name, TITLES, description)
        return as_image(svg, description) if still else svg

    def _control(self, item: int) -> NumberControl:
        def write(probability: int) -> None:
            of_a = list(self.state)
            of_a[item] = probability
            self.show(tuple(of_a))

        name = f"Item {item + 1} (true class {TRUE_CLASSES[item]}), % for A"
        return NumberControl(self, Number(name, lambda: self.state[item], write, (0, CERTAIN)))


def _in_words(title: str, ranking: Ranking) -> str:
    real, others = (", ".join(map(str, side)) for side in (ranking.real, ranking.others))
    return (
        f"For {title}, the real cases have {real} and the others have {others}. "
        f"The AUC is {percent(ranking.auc)}."
    )
