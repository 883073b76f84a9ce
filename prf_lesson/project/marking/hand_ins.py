"""Every file in a folder or a zip file, by its path. Nothing here asks whose it is."""

import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

File = Path | zipfile.Path

HIDDEN = (".", "__MACOSX")  # how the names start; the first covers .ipynb_checkpoints
DEEPEST = 30  # a link to a folder above it would lead on without end


def find_files(source: Path) -> dict[str, File]:
    """The files, and the folders that hold no notebook, whose paths end with a slash."""
    if not source.exists():
        raise ValueError(f"there is no folder {source.resolve()}; check its name and where it lies")
    top = _opened(source)
    if not top.is_dir():
        raise ValueError(f"{source} is neither a folder nor a whole zip file")
    files = dict(_files_in(top, ""))
    if not any(map(is_notebook, files)):
        raise ValueError(f"{source} holds no notebook")
    return files


def is_notebook(path: str) -> bool:
    """A browser may add .json to a notebook's name."""
    name = path.rpartition("/")[2].lower()
    return ".ipynb" in name and name.endswith((".ipynb", ".json")) and not name.startswith(".")


def _opened(file: File) -> File:
    """A zip file as a folder. Anything else, and a damaged zip file, stays as it is."""
    if file.name.lower().endswith(".zip") and not file.is_dir():
        with suppress(Exception):  # zipfile has many kinds of error
            return zipfile.Path(file if isinstance(file, Path) else file.open("rb"))
    return file


def _files_in(folder: File, place: str) -> Iterator[tuple[str, File]]:
    children: list[File] = []
    with suppress(OSError):
        children += folder.iterdir()
    for child in sorted(children, key=lambda child: child.name.casefold()):
        path = place + child.name.encode(errors="replace").decode()  # so that it can be printed
        opened = _opened(child)
        if not opened.is_dir():
            yield path, child
            continue
        is_searched = not child.name.startswith(HIDDEN) and path.count("/") < DEEPEST
        inside = dict(_files_in(opened, f"{path}/")) if is_searched else {}
        if not any(map(is_notebook, inside)):
            yield f"{path}/", child
        yield from inside.items()
