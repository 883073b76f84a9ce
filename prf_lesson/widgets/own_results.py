"""Score a file of one's own: an upload or a path, with a control for each open question."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from ..results import Results, ResultsError, read_results
from ..scores import Tally
from ..views.averages import overview
from ..views.frames import table_csv
from ..views.markup import data_uri, note
from ..views.report import how_it_was_read, pullers, report_sentence, report_view
from .chooser import Chooser
from .live import Live, bar, replace_children

UPLOAD_LIMIT = (
    "Upload takes files up to 10 MB. If nothing happens, yours is larger: drag it into the file "
    "browser on the left, beside this notebook, and type its name as the path."
)
TITLES = {
    "true": "The truth is in",
    "predicted": "The predictions are in",
    "rows": "The rows of the matrix are",
    "label_separator": "Labels in a cell are",
    "ignore_case": "Labels that differ in case are",
    "sheet": "Read the sheet",
}


class ResultsDesk(Live):
    def __init__(self, path: str | Path) -> None:
        super().__init__()
        self.results: Results | None = None
        self.options: dict[str, w.Dropdown] = {}
        self._upload: tuple[str, bytes] | None = None
        self.path = w.Text(str(path), description="Path", continuous_update=False)
        self.upload = w.FileUpload(description="Upload a file")
        self.read = self.button("Read again", self._read)
        self._questions, self.view, self.report = w.VBox(), w.HTML(), w.HTML()
        self.chooser = Chooser()
        self.chosen = w.Dropdown(layout={"display": "none"})
        self.watch(self.path, self._take_path)
        self.watch(self.upload, self._take_upload)
        self.watch(self.chosen, self._draw_report)
        self.chooser.on_change(self._draw)
        self.lay_out(
            bar(self.upload, self.path, self.read),
            w.HTML(Markup("<p>{}</p>").format(UPLOAD_LIMIT)),
            self.message,
            self._questions,
            self.view,
            self.chooser,
            bar(self.chosen),
            self.report,
        )
        self.guarded(self._read)()

    def still(self) -> Markup:
        if self.results is None:
            return Markup(self.message.value)
        return self._scores(self.results, still=True) + self.chooser.still()

    def _take_path(self) -> None:
        if self.path.value.strip():
            self._start(None)

    def _take_upload(self) -> None:
        for file in self.upload.value:
            self.path.value = ""
            self._start((Path(file["name"]).name, bytes(file["content"])))

    def _start(self, upload: tuple[str, bytes] | None) -> None:
        self._upload, self.options = upload, {}
        replace_children(self._questions, [])
        self._read()

    def _read(self) -> None:
        self.results = None
        given = {name: c.value for name, c in self.options.items() if c.value is not None}
        try:
            self.results = self._read_file(given)
        except ResultsError as error:
            self._ask(error.questions)
            lead = "A question about your file." if error.questions else "Cannot score this file."
            self.message.value = note(error.cause, "info" if error.questions else "wrong", lead)
        else:
            self._csv_link = data_uri("text/csv", table_csv(self.results))
            self.chosen.value = None
            self.chosen.options = list(self.results)
        finally:
            self._draw()

    def _read_file(self, options: dict[str, Any]) -> Results:
        if self._upload is None:
            return read_results(self.path.value.strip().strip('"'), **options)
        with TemporaryDirectory() as folder:
            path = Path(folder, self._upload[0])
            path.write_bytes(self._upload[1])
            return read_results(path, **options)

    def _ask(self, questions: dict[str, dict[str, Any]]) -> None:
        for name, answers in questions.items():
            if name not in self.options:
                options = list(answers.items())
                control = w.Dropdown(description=TITLES[name], options=options, value=None)
                self.options[name] = control
                self.watch(control, self._read)
        self._questions.children = list(self.options.values())

    def _scores(self, results: Results, still: bool = False) -> Markup:
        score = advice.score if (advice := self.chooser.advice) else "f1"
        largest_first = Tally(dict(sorted(results.items(), key=lambda item: -item[1].support)))
        return (
            how_it_was_read(results)
            + overview(largest_first, score, weighted=True, still=still)
            + pullers(results, score)
        )

    def _draw(self) -> None:
        self.view.value = "" if self.results is None else self._scores(self.results)
        self._draw_report()

    def _draw_report(self) -> None:
        advice, results = self.chooser.advice, self.results
        one_class = advice is not None and advice.average == "one class"
        needs_class = results is not None and advice and (one_class or advice.leaves_out_background)
        self.chosen.description = "The class that matters" if one_class else "The background class"
        self.chosen.layout.display = None if needs_class else "none"
        if results is None:
            self.report.value = ""
            return
        sentence = "Answer the three questions above, and the sentence appears here."
        if needs_class and self.chosen.value is None:
            sentence = "Choose the class just above, and the sentence appears here."
        elif advice:
            try:
                sentence = report_sentence(results, advice, self.chosen.value)
            except ValueError as error:
                sentence = str(error)
        self.report.value = report_view(sentence, self._csv_link)


def score_file(path: str | Path) -> ResultsDesk:
    """Read a file of results, show its scores and write a sentence to report. See `.results`."""
    return ResultsDesk(path)
