"""The page and Pyodide on loopback, in a browser that may ask for nothing else."""

import re
import shutil
import subprocess
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from prf_lesson.web.site import PYODIDE_VERSION, write_page
from tests.helpers import ROOT

NPM = shutil.which("npm")
NO_NPM = "npm is not on the PATH, and the web page needs it to get Pyodide: install Node.js and npm"
DOWNLOAD = ROOT / f"build/pyodide-{PYODIDE_VERSION}"
PYODIDE = DOWNLOAD / "node_modules/pyodide"
IS_LIVE = "!document.querySelector(':disabled')"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def has_pyodide():
    """It is downloaded once, and then stays in build/."""
    if NPM and not PYODIDE.is_dir():
        DOWNLOAD.mkdir(parents=True, exist_ok=True)
        options = ["--prefix", DOWNLOAD, "--no-save", "--ignore-scripts", "--no-audit", "--silent"]
        subprocess.run([NPM, "install", *options, f"pyodide@{PYODIDE_VERSION}"], check=True)
    return PYODIDE.is_dir()


@contextmanager
def hosted():
    """The page's address. It is in a subfolder, as on GitHub Pages."""
    with TemporaryDirectory() as root:
        shutil.copytree(PYODIDE, Path(root, "course/pyodide"))
        write_page(Path(root, "course"), "pyodide")
        handler = partial(QuietHandler, directory=root)
        with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            Thread(target=server.serve_forever, daemon=True).start()
            try:
                yield f"http://127.0.0.1:{server.server_port}/course/"
            finally:
                server.shutdown()


@contextmanager
def new_tab(browser, url, **options):
    """An empty tab. It fails if a page asks for an address outside `url`, or raises an error."""
    problems = []

    def refuse(route):
        problems.append(route.request.url)
        route.abort()

    with browser.new_context(**options) as context:
        context.route(re.compile(f"^(?!{re.escape(url)})"), refuse)
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        yield page
    assert problems == []


def wait_until_live(page):
    page.wait_for_function(IS_LIVE, timeout=120_000)
