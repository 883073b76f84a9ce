"""Writing into a course's folder, without ever losing what is there."""

import json
import os
import subprocess
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from ..files import kit_folder, write_whole

KIT_FILES = ("notebooks/*.ipynb", "notebooks/*.md", "data/*.*", "docs/files.md")
OWN_QUESTIONS = ("my_questions.toml", "notebooks/my_questions.toml")


def lay_out(folder: Path) -> dict[str, list[Path]]:
    """Copy the notebooks and data that a folder lacks. Says which are added, same or different."""
    kit = kit_folder()
    is_a_learners = any(kit.glob("notebooks/*answers*.jsonl"))  # a clone, after `make lab`
    if not is_a_learners or folder.resolve() == kit.resolve():
        return _copy(kit, folder)
    with TemporaryDirectory() as committed:
        _last_commit(kit).extractall(committed)
        return _copy(Path(committed), folder)


def bring_questions(course: Path, folder: Path) -> None:
    """Copy a teacher's questions, unless the folder has its own."""
    if not _names(folder, OWN_QUESTIONS):
        for name in _names(course, OWN_QUESTIONS):
            write_whole(folder / name, (course / name).read_bytes())
            print(f"The questions in {course / name} were copied too.")


def left_out(course: Path, folder: Path) -> list[Path]:
    """The files of a course that a folder lacks, or has in other words."""
    names = _names(course, KIT_FILES + OWN_QUESTIONS)
    return [course / name for name in names if _wording(course / name) != _wording(folder / name)]


def _names(folder: Path, patterns: tuple[str, ...]) -> list[Path]:
    return sorted(path.relative_to(folder) for each in patterns for path in folder.glob(each))


def _last_commit(clone: Path) -> ZipFile:
    command = ["git", "archive", "--format=zip", "HEAD"]
    try:
        archive = subprocess.run(command, cwd=clone, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        raise ValueError(
            f"someone has worked in {clone}, so a copy of its notebooks would contain their code, "
            "and git cannot give the clean ones. Download the kit again into a folder of your own, "
            "and set it up there"
        ) from None
    return ZipFile(BytesIO(archive))


def _copy(kit: Path, folder: Path) -> dict[str, list[Path]]:
    files: dict[str, list[Path]] = {"added": [], "same": [], "different": []}
    for name in _names(kit, KIT_FILES):
        source = kit / name
        if os.path.lexists(folder / name):
            is_same = _wording(folder / name) == _wording(source)
            files["same" if is_same else "different"].append(name)
        else:
            write_whole(folder / name, source.read_bytes())
            files["added"].append(name)
    return files


def _wording(path: Path) -> list[str] | None:
    """A file's lines, or what is typed in a notebook's cells: running it changes neither."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        if path.suffix != ".ipynb":
            return text.splitlines()
        return [typed for cell in json.loads(text)["cells"] if (typed := "".join(cell["source"]))]
    except (OSError, ValueError, LookupError, TypeError):
        return None
