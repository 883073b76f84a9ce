"""A real Jupyter server on loopback, and a learner's hands in headless Chromium."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from playwright.sync_api import Browser, sync_playwright

from prf_lesson.teaching.course import lay_out

NAMES = ("chromium-headless-shell", "chromium", "chromium-browser")  # the first is the quickest
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
SETTINGS = {"apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False}}
NO_AUTOSAVE = {"docmanager-extension/plugin": {"autosave": False}}
DRAW_EVERY_CELL = {"notebook-extension/tracker": {"windowingMode": "none"}}
PANEL = "jupyterapp.shell.currentWidget"
CLOSE_NOTEBOOKS = """async () => {
  for (const panel of [...jupyterapp.shell.widgets('main')]) {
    await panel.sessionContext?.shutdown()
    panel.dispose()
  }
}"""
# Until kit.css has let go of the scrolling, and nothing has moved or changed size for some frames.
SETTLE = """async () => {
  const frame = () => new Promise(requestAnimationFrame)
  const panel = document.querySelector('.jp-Notebook .jp-WindowedPanel-outer')
  const place = () => [panel.scrollTop, panel.scrollHeight, panel.clientWidth].join()
  const arrivals = document.getAnimations().filter(a => a.animationName?.startsWith('prf-'))
  await Promise.allSettled(arrivals.map(arrival => arrival.finished))
  for (let still = 0; still < 4; ) {
    const before = place()
    await frame()
    still = before === place() ? still + 1 : 0
  }
}"""
# Until a whole round trip to the kernel passes with no message to or from a widget.
DRAIN = f"""async () => {{
  const kernel = {PANEL}.sessionContext.session.kernel
  let messages
  const count = (_, {{msg}}) => {{ messages += msg.header.msg_type === 'comm_msg' }}
  kernel.anyMessage.connect(count)
  do {{ messages = 0; await kernel.requestKernelInfo() }} while (messages)
  kernel.anyMessage.disconnect(count)
}}"""


@dataclass
class Lab:
    browser: Browser
    url: str
    token: str
    folder: Path
    spare: "Notebook | None" = None  # a page that has JupyterLab loaded, and no notebook open

    @property
    def answers(self):
        return self.folder / "notebooks/my_answers.jsonl"

    def write(self, name, *sources):
        """Make a notebook of these code cells."""
        notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / "notebooks" / name)
        return name

    @contextmanager
    def open(self, name, app="lab", size=(1280, 720), before=None):
        """A notebook with a new kernel. Loading a page is slow, so plain ones are used again."""
        is_plain = app == "lab" and not before
        viewport = {"width": size[0], "height": size[1]}
        if is_plain and self.spare:
            notebook, self.spare = self.spare, None
            notebook.page.set_viewport_size(viewport)
            notebook.page.evaluate("jupyterapp.shell.expandLeft()")
            notebook.command("docmanager:open", path=f"notebooks/{name}")
        else:
            notebook = self._load(name, app, viewport, before)
        try:
            notebook.page.wait_for_selector(".jp-Notebook .jp-Cell", timeout=60_000)
            notebook.wait()
            yield notebook
            if is_plain:
                self.spare = notebook
        finally:
            notebook.page.evaluate(CLOSE_NOTEBOOKS)
            if self.spare is not notebook:
                notebook.page.context.close()

    def _load(self, name, app, viewport, before):
        page = self.browser.new_context(viewport=viewport).new_page()
        notebook = Notebook(page)
        page.context.route(re.compile(f"^(?!{re.escape(self.url)}/)"), notebook.refuse)
        if before:
            before(page)
        view = f"lab/workspaces/{secrets.token_hex(4)}/tree" if app == "lab" else "notebooks"
        page.goto(f"{self.url}/{view}/notebooks/{name}?token={self.token}")
        return notebook


class Notebook:
    def __init__(self, page):
        self.page, self.outside_requests = page, []

    def refuse(self, route):
        self.outside_requests.append(route.request.url)
        route.abort()

    def wait(self):
        kernel = f"(window.jupyterapp && {PANEL}?.sessionContext?.session?.kernel)"
        is_ready = f"{kernel}?.status === 'idle' && {kernel}.connectionStatus === 'connected'"
        self.page.wait_for_function(is_ready, timeout=90_000, polling=50)

    def settle(self):
        self.page.evaluate(SETTLE)

    def drain(self):
        self.page.evaluate(DRAIN)

    def command(self, name, **arguments):
        script = "async ([name, given]) => { await jupyterapp.commands.execute(name, given) }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait()
        self.page.wait_for_function(
            """() => document.querySelector('.prf') && !/Loading widget|To use this, run/.test(
                document.querySelector('.jp-Notebook').textContent)"""
        )

    def restart(self):
        self.page.evaluate(f"async () => {{ await {PANEL}.sessionContext.restartKernel() }}")
        self.wait()

    def run_cell(self, containing, source=None):
        """Run the cell with this text, after replacing its source if one is given."""
        self.page.evaluate(
            f"""([containing, source]) => {{
                const book = {PANEL}.content
                book.activeCellIndex = book.widgets.findIndex(cell =>
                    cell.model.type === 'code'
                    && cell.model.sharedModel.source.includes(containing))
                if (source) book.activeCell.model.sharedModel.source = source
            }}""",
            [containing, source],
        )
        self.command("notebook:run-cell")
        return self.output(containing)

    def output(self, containing):
        """The output of the first code cell with this text, scrolled to if it is not drawn."""
        index = self.page.evaluate(
            f"""async text => {{
                const book = {PANEL}.content
                const index = book.widgets.findIndex(cell =>
                    cell.model.type === 'code' && cell.model.sharedModel.source.includes(text))
                if (index >= 0 && !book.widgets[index].inViewport) await book.scrollToItem(index)
                return index
            }}""",
            containing,
        )
        assert index >= 0, containing
        return self.cell(index).locator(".jp-Cell-outputArea")

    def cell(self, index):
        return self.page.locator(f".jp-Cell[data-windowed-list-index='{index}']")


@contextmanager
def chromium():
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET) as browser,
    ):
        yield browser


@contextmanager
def running_lab(browser, settings=None):
    """A fresh copy of the lessons, served with settings and state of its own."""
    with TemporaryDirectory() as temporary:
        state, folder, token = Path(temporary), Path(temporary, "class"), secrets.token_hex(16)
        lay_out(folder)
        for name, values in (SETTINGS | (settings or {})).items():
            path = state / f"CONFIG/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))
        environment = {k: v for k, v in os.environ.items() if k != "PRF_LESSON_ANSWERS"}
        environment |= {f"JUPYTER_{n}_DIR": str(state / n) for n in ("CONFIG", "DATA", "RUNTIME")}
        environment["IPYTHONDIR"] = str(state / "ipython")
        command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
        command += ["--ip=127.0.0.1", "--port=0", f"--IdentityProvider.token={token}"]
        command += ["--expose-app-in-browser", "--JupyterNotebookApp.expose_app_in_browser=True"]
        command += ["--LabApp.extension_manager=readonly", "--LabApp.news_url=None"]
        command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
        with (state / "log").open("w") as log:
            server = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        try:
            lab = Lab(browser, f"http://127.0.0.1:{_port(state, server)}", token, folder)
            yield lab
            if lab.spare:
                lab.spare.page.context.close()
        finally:
            server.terminate()
            server.wait(60)


def _port(state, server):
    """The server's port, once the file that it writes about itself is there and whole."""
    for _ in range(1200):
        time.sleep(0.1)
        with suppress(FileNotFoundError, json.JSONDecodeError):
            return json.loads((state / f"RUNTIME/jpserver-{server.pid}.json").read_text())["port"]
        if server.poll() is not None:
            break
    raise RuntimeError((state / "log").read_text())
