"""`prf-lesson start`: lay out the lessons in a folder, and open JupyterLab there."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

from ..files import kit_folder
from .course import bring_questions, lay_out, left_out

FIRST_LESSON = "notebooks/00_start_here.ipynb"
LESSONS = "notebooks/[0-9][0-9]_*.ipynb"


def _make_copy(folder: Path) -> None:
    course = Path.cwd() if any(Path.cwd().glob(LESSONS)) else kit_folder()
    lay_out(folder)
    print(f"A new copy of the lessons was made in {folder.resolve()}.")
    print("If you have a copy already, run this command in the same folder as last time.")
    bring_questions(course, folder)
    if edited := left_out(course, folder):
        print("The new copy does not have the edits in these files:", *edited, sep="\n  ")
        print("If your teacher made those edits, copy the files into the new copy.")


def _complete_copy(folder: Path) -> None:
    print(f"Your copy of the lessons is in {folder.resolve()}.")
    try:
        files = lay_out(folder)
    except (OSError, ValueError):  # it must open all the same
        print("If it lacks any of the kit's files, they could not be added.")
        return
    kept = len(files["same"]) + len(files["different"])
    print(f"{len(files['added'])} files added, {kept} left as they were.")
    if files["different"]:
        print("These differ from the kit's, as they are edited, older or damaged:")
        print(*(f"  {name}" for name in files["different"]), sep="\n")
        print("To get the kit's copy of one, rename yours and run this command again.")


def start(folder: Path, open_lab: bool) -> int:
    if any(folder.glob(LESSONS)):
        _complete_copy(folder)
    else:
        _make_copy(folder)
    sys.stdout.flush()  # before JupyterLab prints its own lines
    if not open_lab:
        return 0
    command = [sys.executable, "-m", "jupyterlab", f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    # So that a notebook finds `!prf-lesson`, even if the environment was never activated.
    search_path = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    lab = subprocess.Popen(command, cwd=folder, env={**os.environ, "PATH": search_path})
    while True:
        try:
            return lab.wait()
        except KeyboardInterrupt:
            continue  # JupyterLab gets the Ctrl-C too, and asks before it stops
