"""Writing into a course's folder, without ever losing what is there."""

import json
import os
import subprocess
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from ..files import kit_folder, write_whole

KIT_FILES = ("notebooks/*.ipynb", "notebooks/*.md", "data/*.*")


def lay_out(folder: Path) -> dict[str, list[Path]]:
    """Copy the notebooks and data that a folder lacks. Says which are added, same or different."""
    kit = kit_folder()
    is_a_learners = any(kit.glob("notebooks/*answers*.jsonl"))  # a clone, after `make lab`
    if not is_a_learners or folder.resolve() == kit.resolve():
        return _copy(kit, folder)
    with TemporaryDirectory() as committed:
        _last_commit(kit).extractall(committed)
        print(f"Someone has worked in {kit}, so the lessons are taken from its last commit.")
        return _copy(Path(committed), folder)


def _last_commit(clone: Path) -> ZipFile:
    command = ["git", "archive", "--format=zip", "HEAD", "notebooks", "data"]
    try:
        archive = subprocess.run(command, cwd=clone, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        raise ValueError(
            f"someone has worked in {clone}, so a copy of its notebooks would contain their code, "
            "and git cannot give the clean ones. Download the kit again into a folder of your own, "
            "and set it up there. To open a copy that you have already, run `jupyter lab` in it"
        ) from None
    return ZipFile(BytesIO(archive))


def _copy(kit: Path, folder: Path) -> dict[str, list[Path]]:
    files: dict[str, list[Path]] = {"added": [], "same": [], "different": []}
    for source in sorted(path for pattern in KIT_FILES for path in kit.glob(pattern)):
        name = source.relative_to(kit)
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
