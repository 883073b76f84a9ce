"""`prf-lesson page`: one HTML file that holds the page, and the Python that makes it live."""

import io
from base64 import b64encode
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import jinja2
import markupsafe

from ..files import write_whole
from ..quiz.toml_bank import as_toml, kit_bank
from ..views.averages import score_table
from ..views.markup import render
from . import panels
from .examples import FIRST

PYODIDE_VERSION = "314.0.8"
PYODIDE = f"https://cdn.jsdelivr.net/npm/pyodide@{PYODIDE_VERSION}/"
MARK = b'<meta name="generator" content="prf-lesson">'
PACKAGE = Path(__file__).parents[1]
# Anyone can read what the page holds. So it gets these files, and no solution or other question.
EMBEDDED = {
    "scores": "*.py",
    "quiz": "methods.py questions.py toml_bank.py typed.py variants.py",
    "views": "averages.py balance.py explanations.py markup.py question_view.py",
    "views/templates": "averages.html balance.html parts.html questions.html textbook.html",
    "web": "examples.py panels.py wiring.py templates/web_page.html",
}
LIBRARIES = (jinja2, markupsafe)


def write_page(folder: Path, pyodide: str = PYODIDE, repository: str = "") -> Path:
    path = folder / "index.html"
    if path.exists() and MARK not in path.read_bytes():
        raise ValueError(f"{path} is another page. Choose another folder, or move that file.")
    if repository and not repository.startswith(("https://", "http://")):
        raise ValueError(f"--repository must start with https://, but it is {repository!r}")
    html = render(
        "web_page",
        "page",
        **FIRST,
        panels=panels,
        bank=kit_bank(),
        score_table=score_table,
        archive=b64encode(archive()).decode(),
        pyodide=(pyodide.removesuffix("pyodide.mjs") or ".").rstrip("/") + "/",
        repository=repository,
        licences=licences(),
    )
    write_whole(path, html.encode())
    return path


def archive() -> bytes:
    """A zip file of the Python that the browser runs."""
    questions = "\n\n".join(map(as_toml, panels.SCENARIOS + panels.PRACTICE))
    files = {"prf_lesson/quiz/bank/page.toml": questions.encode()}
    for folder, patterns in EMBEDDED.items():
        for pattern in patterns.split():
            for path in (PACKAGE / folder).glob(pattern):
                files[path.relative_to(PACKAGE.parent).as_posix()] = path.read_bytes()
    for library in LIBRARIES:
        for path in Path(library.__path__[0]).glob("*.py"):
            files[f"{library.__name__}/{path.name}"] = path.read_bytes()
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as zipped:
        for name, content in sorted(files.items()):
            zipped.writestr(ZipInfo(name), content, ZIP_DEFLATED)  # with no date in it
    return buffer.getvalue()


def licences() -> dict[str, str]:
    """The licence of each package that is in the page."""
    texts = {}
    for name in ("prf_lesson", *(library.__name__ for library in LIBRARIES)):
        files = [file for file in distribution(name).files or [] if "LICENSE" in file.name]
        if not files:
            raise ValueError(f"the page must carry the licence of {name}: install it with pip")
        texts[name] = files[0].read_text(encoding="utf-8")
    return texts
