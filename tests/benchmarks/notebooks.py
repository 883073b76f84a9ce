"""Each notebook's time, with the kernel's start, and the kernel's peak memory, on one core."""

import os
import time
from datetime import datetime
from tempfile import TemporaryDirectory

import nbformat
import psutil
from nbclient import NotebookClient

from tests.helpers import NOTEBOOKS

PEAK = "print(*[x.split()[1] for x in open('/proc/self/status') if x.startswith('VmHWM')])"


def seconds(cell):
    stamps = cell.metadata.execution
    start, end = (datetime.fromisoformat(stamps[f"iopub.status.{s}"]) for s in ("busy", "idle"))
    return (end - start).total_seconds()


def main():
    psutil.Process().cpu_affinity(psutil.Process().cpu_affinity()[:1])
    print(f"{'notebook':30} seconds  slowest cell   MB")
    for path in NOTEBOOKS:
        notebook = nbformat.read(path, as_version=4)
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
        with TemporaryDirectory() as folder:
            environment = {**os.environ, "PRF_LESSON_ANSWERS": f"{folder}/answers.jsonl"}
            start = time.perf_counter()
            NotebookClient(notebook).execute(cwd=str(path.parent), env=environment)
            total = time.perf_counter() - start
        slowest = max(seconds(cell) for cell in notebook.cells if cell.cell_type == "code")
        peak = int(notebook.cells[-1].outputs[0].text) * 1024 / 1e6
        print(f"{path.stem:30} {total:7.1f} {slowest:13.1f} {peak:4.0f}")


if __name__ == "__main__":
    main()
