import errno
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from unittest.mock import patch

import pytest

from prf_lesson.cli import main
from tests.helpers import NOTEBOOKS, ROOT


def start(folder):
    return main(["start", str(folder), "--no-open"])


def test_start_keeps_every_file_and_names_those_that_differ(tmp_path, capsys):
    assert start(tmp_path) == 0
    total = len(list(tmp_path.glob("*/*")))
    said = capsys.readouterr().out
    assert f"A new copy of the lessons was made in {tmp_path}" in said and "edits" not in said
    run, edited, cut_off, *_ = (tmp_path / "notebooks" / path.name for path in NOTEBOOKS)

    saved = json.loads(run.read_bytes())
    for cell in saved["cells"]:
        cell |= {"outputs": [], "execution_count": 99, "source": "".join(cell["source"])}
    saved["cells"].append({"cell_type": "code", "source": []})  # as Shift+Enter leaves at the end
    run.write_text(json.dumps(saved))
    sets = tmp_path / "data/two_sets.csv"
    sets.write_text(sets.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert start(tmp_path) == 0
    said = capsys.readouterr().out
    assert (
        f"0 files added, {total} left" in said and "differ" not in said and "new copy" not in said
    )

    edited.write_bytes(edited.read_bytes().replace(b"return ...", b"return 1"))
    cut_off.write_bytes(cut_off.read_bytes()[:4096])
    sets.write_text(sets.read_text(encoding="utf-8-sig").replace("12", "13"))
    (tmp_path / "data/sites.csv").unlink()
    kept = {path: path.read_bytes() for path in (run, edited, cut_off, sets)}
    assert start(tmp_path) == 0
    _, first, _, *named, advice = capsys.readouterr().out.splitlines()
    assert f"1 files added, {total - 1} left" in first and "rename yours" in advice
    assert [tmp_path / name.strip() for name in named] == [sets, edited, cut_off]
    assert kept == {path: path.read_bytes() for path in kept}


def test_a_full_disk_leaves_whole_files_only(tmp_path, monkeypatch, capsys):
    write_bytes = Path.write_bytes

    def fill_up(path, content):
        if "02_" in path.name:
            write_bytes(path, content[:100])
            raise OSError(errno.ENOSPC, "No space left on device")
        write_bytes(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fill_up)
        assert start(tmp_path) == 1
    assert "No space left" in capsys.readouterr().err
    assert {path.name[:2] for path in (tmp_path / "notebooks").iterdir()} == {"00", "01"}
    assert start(tmp_path) == 0
    for path in tmp_path.glob("*/*"):
        assert path.read_bytes() == (ROOT / path.relative_to(tmp_path)).read_bytes()


def test_a_file_in_the_way_is_a_plain_error(tmp_path, capsys):
    (tmp_path / "taken").touch()
    assert start(tmp_path / "taken") == 1
    assert "taken" in capsys.readouterr().err


@pytest.mark.slow
def test_a_wheel_switches_the_stills_on_and_has_its_signatures(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        names = wheel.namelist()
        (config,) = [name for name in names if "/data/etc/jupyter/jupyter_server_config.d/" in name]
        switches = json.loads(wheel.read(config))["ServerApp"]["jpserver_extensions"]
    assert switches == {"prf_lesson.saving": True}
    assert {"prf_lesson/__init__.pyi", "prf_lesson/py.typed"} <= set(names)


def test_the_lab_that_start_opens_has_the_command_on_its_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with patch("subprocess.Popen") as lab:
        main(["start", str(tmp_path)])
    assert shutil.which("prf-lesson", path=lab.call_args.kwargs["env"]["PATH"])
