"""Where the kit's own files are, and how the kit writes a file."""

from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Write all of a file or, on a full disk, none of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def kit_folder() -> Path:
    """The folder that holds the kit's own notebooks/ and data/, in a wheel or in a checkout."""
    package = Path(__file__).parent
    in_a_wheel = package / "kit"
    return in_a_wheel if in_a_wheel.is_dir() else package.parent
