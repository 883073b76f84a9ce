"""Score a file of one's own: an upload, a path or a DataFrame."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import ipywidgets as w
import pandas as pd
from IPython.display import HTML, DisplayHandle
from markupsafe import Markup
from traitlets import Bunch

from ..views.markup import note, render, without_mathjax
from ..widgets.chooser import Chooser
from ..widgets.live import Live, bar
from ..widgets.upload import Upload
from .checks import NO_ANSWER, leaving_out
from .confusion_figure import confusion
from .errors import ResultsError
from .file_choices import FileChoices
from .load import Source
from .options import checked
from .reading import filtered, open_table, score
from .results import Results
from .table import Table
from .write_up import Report

FIRST_ROWS = 4


class ResultsDesk(Live):
    """The state is a `source` and the `choices` about it; `results` and the page follow."""

    def __init__(self, source: Source) -> None:
        super().__init__()
        path = str(source) if isinstance(source, str | Path) else ""
        self.upload = Upload(
            self, self._take_upload, self._refuse_upload, description="Upload, up to 10 MB"
        )
        self.path = w.Text(path, description="Path", continuous_update=False)
        self.read = self.button("Read again", self._read_again)
        self.choices = FileChoices(self.guarded(self._read))
        self.how = w.HTML()
        self.chooser = Chooser()
        self.chosen = w.Dropdown()
        self.report = w.HTML()
        self.view = w.HTML()
        self.matrix = w.HTML()
        self.results: Results | None = None
        self._first_name = Path(path).name or "a DataFrame"
        self._name = ""
        self._kept: DisplayHandle | None = None
        self.watch(self.path, self._take_path)
        self.watch(self.chosen, self._draw_scores)
        self.chooser.on_change(self._draw_scores)
        reading = bar(self.upload, self.path, self.read), self.message, self.choices, self.how
        scores = self.chooser, bar(self.chosen), self.report, self.view, self.matrix
        self.lay_out(*reading, *scores)
        self.add_class("prf-tall")
        self._take(source, self._first_name)

    def keep_sentence(self) -> None:
        """Show the page's sentence under this cell too, where the notebook saves it."""
        self._kept = self._kept or DisplayHandle()
        self._kept.display(self._sentence_to_keep())

    def close(self) -> None:
        """Running the cell again closes this page. Its sentence must not pass for the new one's."""
        if self.comm is not None and self._kept:
            self._kept.update(HTML(render("own_results", "replaced")))
        super().close()

    def still(self) -> Markup:
        """Jupyter saves what the cell first showed, whatever file has been read since.

        The confusion matrix is left out: it holds a bitmap, which nbval could not compare.
        """
        html = render("own_results", "saved_copy", self._first_name)
        html += Markup(self.message.value + self.how.value) + self.chooser.still()
        if self.results:
            html += Report(self.results, None, None).scores(still=True)
        return html

    def _take_path(self) -> None:
        if path := self.path.value.strip().strip('"'):
            self.path.placeholder = ""
            self._take(path, Path(path).name)

    def _take_upload(self, files: Sequence[Bunch]) -> None:
        self.path.value = ""
        self.path.placeholder = f"{files[0]['name']} (uploaded)"
        self._take(bytes(files[0]["content"]), files[0]["name"])

    def _refuse_upload(self, name: str) -> None:
        """Hide the scores, since they belong to the last file. Read again can still open that."""
        self._draw(None, None)
        self.message.value = render("own_results", "too_large", name)

    def _take(self, source: Source, name: str) -> None:
        """A corrected file is uploaded again under its name, and keeps the choices about it."""
        if name != self._name:
            self.choices.clear()
        self.source = source
        self._name = name
        self._read()

    def _read_again(self) -> None:
        self._read()
        if isinstance(self.source, bytes):
            self.message.value += note(
                f"This is the copy of “{self._name}” that you uploaded. "
                "If you changed the file, upload it again."
            )

    def _read(self) -> None:
        table = results = error = None
        questions = {}
        try:
            options = checked(self.choices.options)
            table = open_table(self.source, options)
            results = score(table, options)
            strays = list(map(str, results.strays)) if results.kind == "labels" else []
            questions = leaving_out(strays, NO_ANSWER, options)
        except ResultsError as refusal:
            error, questions = refusal, refusal.questions
        finally:  # whatever went wrong, the last scores must go
            self.choices.show(table, questions)
            self._draw(table, results)
        self.message.value = render("own_results", "refusal", error) if error else ""

    def _draw(self, table: Table | None, results: Results | None) -> None:
        self.results = results
        how = Markup()
        if table:
            with suppress(ResultsError):  # a filter that does not fit has its own message
                table = filtered(table, checked({"only": self.choices.options["only"]}))
            rows = pd.DataFrame({name: table.text(name, FIRST_ROWS) for name in table.columns})
            how += render("own_results", "first_rows", rows, results.roles if results else {})
        self.how.value = how + render("own_results", "how", results) if results else how
        if results:  # the chosen class waits while a question is open
            chosen = self.chosen.value
            self.chosen.value = None  # else the list would choose the first of its new options
            self.chosen.options = list(results)
            self.chosen.value = chosen if chosen in results else None
        self._draw_scores()
        self.matrix.value = confusion(results) if results else ""

    def _report(self) -> Report | None:
        if self.results is None:
            return None
        return Report(self.results, self.chooser.advice, self.chosen.value)

    def _draw_scores(self) -> None:
        report = self._report()
        if report and report.class_needed != self.chosen.description:
            self.chosen.description = report.class_needed
            self.chosen.value = None  # a class that mattered must not become the one left out
            report = self._report()
        self.chosen.layout.display = None if report and report.class_needed else "none"
        self.report.value = report.sentence() + report.downloads() if report else ""
        self.view.value = report.scores() if report else ""
        if self._kept:
            self._kept.update(self._sentence_to_keep())

    def _sentence_to_keep(self) -> HTML:
        report = self._report()
        sentence = report.plain_sentence() if report else ""
        return HTML(without_mathjax(render("own_results", "kept", self._name, sentence)))


def score_file(path: Source) -> ResultsDesk:
    """Read a file or DataFrame, show its scores and write a sentence to report. See `.results`."""
    return ResultsDesk(path)
