"""Two classes' ROC curves beside the micro curve, each over the ranking that gives it."""

from markupsafe import Markup

from ..scores import percent
from ..views.markup import as_image, render
from .rankings import Ranking, rankings

TITLES = {"A": "class A", "B": "class B", "micro": "micro"}


def curves_view(of_a: tuple[int, ...], still: bool = False) -> Markup:
    by_name = rankings(of_a)
    description = " ".join(_in_words(TITLES[name], ranking) for name, ranking in by_name.items())
    svg = render("curves", "picture", by_name, TITLES, description)
    return as_image(svg, description) if still else svg


def _in_words(title: str, ranking: Ranking) -> str:
    real, others = (", ".join(map(str, side)) for side in (ranking.real, ranking.others))
    return (
        f"For {title}, the real cases have {real} and the others have {others}. "
        f"The AUC is {percent(ranking.auc)}."
    )
