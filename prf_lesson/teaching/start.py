"""`prf-lesson start`: lay out the lessons in a folder, and open JupyterLab there."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

from .course import lay_out

FIRST_LESSON = "notebooks/00_start_here.ipynb"


def start(folder: Path, open_lab: bool) -> int:
    files = lay_out(folder)
    added = len(files["added"])
    kept = len(files["same"]) + len(files["different"])
    print(f"The lessons are in {folder.resolve()}: {added} files added, {kept} left as they were.")
    if files["different"]:
        print("These differ from the kit's, as they are edited, older or damaged:")
        print(*(f"  {name}" for name in files["different"]), sep="\n")
        print("To get the kit's copy of one, rename yours and run this command again.", flush=True)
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
