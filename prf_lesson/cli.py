"""The `prf-lesson` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from .quiz.toml_bank import as_toml
from .teaching.handouts import write_handouts
from .teaching.start import start
from .web.site import PYODIDE, write_page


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
    printer.add_argument(
        "--variants", type=int, metavar="N", help="N of each numeric question, for Moodle"
    )
    marker = commands.add_parser("mark", help="write the facts and flags of lesson 11's hand-ins")
    marker.add_argument("folder", type=Path, help="a folder or a zip file")
    copier = commands.add_parser("question", help="print a question, to paste in my_questions.toml")
    copier.add_argument("id")
    pager = commands.add_parser("page", help="write index.html: the subject on one live web page")
    pager.add_argument("folder", type=Path)
    pager.add_argument("--pyodide", metavar="URL", default=PYODIDE, help="pyodide.mjs's folder")
    pager.add_argument("--repository", metavar="URL", default="", help="link to the whole kit")
    options = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # as TOML requires; a Windows pipe is cp1252
    try:
        if options.command == "start":
            return start(options.folder, not options.no_open)
        if options.command == "question":
            print(as_toml(options.id))
        elif options.command == "page":
            print(write_page(options.folder, options.pyodide, options.repository))
        elif options.command == "mark":
            from .project.marking.command import mark  # only this command needs scikit-learn

            mark(options.folder)
        else:
            print(*write_handouts(options.folder, options.seed, options.variants), sep="\n")
    except (OSError, ValueError) as error:
        print(f"prf-lesson: {error}", file=sys.stderr)
        return 1
    return 0
