"""Lesson 08's sentence to report, with its pictures and downloads. All come from one tally."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from ..quiz.advice import Advice
from ..scores import Tally
from ..views.averages import overview
from ..views.explanations import listed
from ..views.frames import table
from ..views.markup import data_uri, render
from .results import Results

MOST_NAMED = 10  # classes in the sentence
MOST_PULLS = 5


@dataclass(frozen=True)
class Report:
    results: Results
    advice: Advice | None
    chosen: Hashable  # the one class that matters, or the one to leave out; None until it is picked

    @cached_property
    def tally(self) -> Tally:
        """The classes that are scored, largest first."""
        leaves_out = self.advice and self.advice.leaves_out_background and len(self.results) > 1
        classes = sorted(self.results.items(), key=lambda item: -item[1].support)
        return Tally({name: c for name, c in classes if not (leaves_out and name == self.chosen)})

    @cached_property
    def items(self) -> Tally | None:
        """A group for each item, where the advice is the per-item average."""
        is_wanted = self.advice and self.advice.average == "per-item"
        return self.results.by_item() if is_wanted and self.results.kind == "label sets" else None

    @property
    def not_scored(self) -> list[Hashable]:
        return [*self.results.unscored, *(name for name in self.results if name not in self.tally)]

    @property
    def class_needed(self) -> str:
        """What the class that must be picked is called, if there is one."""
        if self.advice and self.advice.average == "one class":
            return "The class that matters"
        return "The class not to score" if self.advice and self.advice.leaves_out_background else ""

    def sentence(self) -> Markup:
        obstacle = render("own_results", "obstacle", self)
        if obstacle.strip() or self.advice is None:
            return obstacle
        if self.advice.average == "one class":
            average = Tally({self.chosen: self.results[self.chosen]}).micro()
        elif self.items:
            average = self.items.macro()
        else:
            average = self.tally.average(self.advice.average)
        return render(
            "own_results", "sentence", self, average, listed(list(self.tally), MOST_NAMED)
        )

    def plain_sentence(self) -> str:
        """The sentence alone, as text; empty while there is none."""
        _, _, quote = self.sentence().partition(Markup("<blockquote>"))
        return quote.striptags()

    def downloads(self) -> Markup:
        scores = table(self.tally, items=self.items)
        sentence = self.plain_sentence()
        return render(
            "own_results", "downloads", sentence, scores.as_csv(), scores.to_latex(), data_uri
        )

    def scores(self, still: bool = False) -> Markup:
        """The balance and the table, and the classes that most pull micro away from macro."""
        score = self.advice.score if self.advice else "f1"
        pulls = {name: round(pull, 12) for name, pull in self.tally.pulls(score).items()}
        pulling = [name for name, pull in pulls.items() if pull]
        strongest = sorted(pulling, key=lambda name: -abs(pulls[name]))[:MOST_PULLS]
        html = render("own_results", "per_item", self.items) if self.items else Markup()
        html += overview(self.tally, score, weighted=True, still=still)
        html += render("own_results", "pullers", self.tally, score, strongest, pulls)
        return html if self.advice or still else render("parts", "folded", "The scores", [html])
