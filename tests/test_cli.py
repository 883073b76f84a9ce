import os
import subprocess
import sys
import zipfile

from prf_lesson.cli import main
from tests.helpers import NOTEBOOKS, ROOT


def test_start_from_a_wheel_never_overwrites(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        assert not [name for name in wheel.namelist() if "my_answers" in name]

    def run(*arguments):
        environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
        command = [sys.executable, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    assert str(tmp_path) in run("-c", "import prf_lesson; print(prf_lesson.__file__)")
    run("-m", "prf_lesson", "start", "class", "--no-open")
    laid_out = sorted((tmp_path / "class/notebooks").iterdir())
    assert [path.name for path in laid_out] == [path.name for path in NOTEBOOKS]

    laid_out[0].write_text("my work")
    (tmp_path / "class/data/two_sets.csv").unlink()
    assert "1 files added" in run("-m", "prf_lesson", "start", "class", "--no-open")
    assert laid_out[0].read_text() == "my work"
    assert "key.html" in run("-m", "prf_lesson", "handouts", "paper")


def test_a_file_in_the_way_is_a_plain_error(tmp_path, capsys):
    (tmp_path / "taken").touch()
    assert main(["start", str(tmp_path / "taken"), "--no-open"]) == 1
    assert "taken" in capsys.readouterr().err
