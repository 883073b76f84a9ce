"""The `prf-lesson` command."""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

FIRST_LESSON = "notebooks/00_start_here.ipynb"


def lay_out(folder: Path) -> tuple[int, int]:
    """Copy notebooks/ and data/ to a folder. Returns how many files were new, and how many kept."""
    package = Path(__file__).parent
    kit = package / "kit" if (package / "kit").is_dir() else package.parent  # a wheel or a checkout
    sources = [*kit.glob("notebooks/*.ipynb"), *kit.glob("data/*.*")]
    missing = [s for s in sources if not os.path.lexists(folder / s.relative_to(kit))]
    for source in missing:
        target = folder / source.relative_to(kit)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    return len(missing), len(sources) - len(missing)


def start(folder: Path, open_lab: bool) -> int:
    new, kept = lay_out(folder)
    print(f"The lessons are in {folder.resolve()}: {new} files added, {kept} left as they were.")
    if not open_lab:
        return 0
    command = [sys.executable, "-m", "jupyterlab", f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    lab = subprocess.Popen(command, cwd=folder)
    while True:
        try:
            return lab.wait()
        except KeyboardInterrupt:
            continue  # JupyterLab gets the Ctrl-C too, and asks before it stops


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="prf-lesson", description="Micro and macro averages.")
    commands = parser.add_subparsers(dest="command", required=True)
    starter = commands.add_parser("start", help="lay out the lessons and open JupyterLab")
    starter.add_argument("folder", nargs="?", type=Path, default=Path("prf-lesson"))
    starter.add_argument("--no-open", action="store_true", help="only lay out the files")
    printer = commands.add_parser(
        "handouts", help="write the worksheet, key, summary and GIFT file"
    )
    printer.add_argument("folder", type=Path)
    printer.add_argument("--seed", type=int, help="other numbers than those of the lessons")
    options = parser.parse_args(arguments)
    try:
        if options.command == "start":
            return start(options.folder, not options.no_open)
        from .teaching.handouts import write_handouts

        print(*write_handouts(options.folder, options.seed), sep="\n")
    except (OSError, ValueError) as error:
        print(f"prf-lesson: {error}", file=sys.stderr)
        return 1
    return 0
