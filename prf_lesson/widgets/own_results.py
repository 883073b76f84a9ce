"""Score a file of one's own: an upload or a path, with a control for each open question."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets as w
from markupsafe import Markup
from traitlets import Tuple

from ..results import Results, ResultsError, read_results
from ..scores import Tally
from ..views.averages import overview
from ..views.frames import table_csv
from ..views.markup import data_uri, note
from ..views.report import how_it_was_read, pullers, report_sentence, report_view
from .chooser import Chooser
from .live import Live, bar, replace_children

UPLOAD_BYTES = 10_000_000  # Jupyter drops any message of more than 10 MiB
TITLES = {
    "true": "The truth is in",
    "predicted": "The predictions are in",
    "rows": "The rows of the matrix are",
    "label_separator": "Labels in a cell are",
    "ignore_case": "Labels that differ in case are",
    "sheet": "Read the sheet",
}


class Manifest(w.Box):
    """Linked to an upload in the browser, this gets the file's name and size without its bytes.

    So the kernel hears even of an upload that is too large to arrive.
    """

    files = Tuple().tag(sync=True)

    def __init__(self, upload: w.FileUpload) -> None:
        super().__init__()
        self._link = w.jsdlink((upload, "value"), (self, "files"))

    def close(self) -> None:
        self._link.close()
        super().close()


class ResultsDesk(Live):
    def __init__(self, path: str | Path) -> None:
        super().__init__()
        self.results: Results | None = None
        self.options: dict[str, w.Dropdown] = {}
        self._upload: tuple[str, bytes] | None = None
        self.path = w.Text(str(path), description="Path", continuous_update=False)
        self._upload_slot = w.HBox()
        self._offer_upload()
        self.read = self.button("Read again", self._read)
        self._questions = w.VBox()
        self.how, self.report, self.view = w.HTML(), w.HTML(), w.HTML()
        self.chooser = Chooser()
        self.chosen = w.Dropdown(layout={"display": "none"})
        self.watch(self.path, self._take_path)
        self.watch(self.chosen, self._draw_report)
        self.chooser.on_change(self._draw)
        self.lay_out(
            bar(self._upload_slot, self.path, self.read),
            self.message,
            self._questions,
            self.how,
            self.chooser,
            bar(self.chosen),
            self.report,
            self.view,
        )
        self.guarded(self._read)()

    def still(self) -> Markup:
        if self.results is None:
            return Markup(self.message.value)
        return how_it_was_read(self.results) + self.chooser.still() + self._scores(still=True)

    def _offer_upload(self) -> None:
        self.upload = w.FileUpload(description="Upload, up to 10 MB")
        self.manifest = Manifest(self.upload)
        self.manifest.observe(self.guarded(self._check_size), "files")
        self.watch(self.upload, self._take_upload)
        replace_children(self._upload_slot, [self.upload, self.manifest])

    def _check_size(self) -> None:
        for file in self.manifest.files:
            if file["size"] > UPLOAD_BYTES:
                self.results = None
                self._draw()
                self._offer_upload()  # the old button waits for ever for its lost message
                raise ValueError(
                    f"{file['name']} is too large to upload here. Drag it into the file browser "
                    "on the left, beside this notebook, and then type its name as the path."
                )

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
            by_size = sorted(self.results.items(), key=lambda item: -item[1].support)
            self._largest_first = Tally(dict(by_size))
            self._csv_link = data_uri("text/csv", table_csv(self._largest_first))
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

    def _scores(self, still: bool = False) -> Markup:
        score = advice.score if (advice := self.chooser.advice) else "f1"
        tally = self._largest_first
        return overview(tally, score, weighted=True, still=still) + pullers(tally, score)

    def _draw(self) -> None:
        self.how.value = "" if self.results is None else how_it_was_read(self.results)
        self.view.value = "" if self.results is None else self._scores()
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
