PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

# One test process for each core, so NumPy must not also start a thread for each core.
# loadscope keeps a file's tests together, and so a notebook's cells in one kernel.
PYTEST := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n auto --maxprocesses 4 --dist loadscope

.PHONY: lab test test-slow notebooks bench bench-hub

lab: .venv/lessons
	$(BIN)/prf-lesson start .

test: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(PYTEST) --nbval --nbval-current-env -m "not slow"

test-slow: .venv/tools
	$(PYTEST) --no-loadscope-reorder -m slow

notebooks: .venv/lessons
	$(BIN)/python scripts/refresh_notebooks.py notebooks/*.ipynb

bench: .venv/tools
	$(BIN)/python -m tests.benchmarks.widgets
	$(BIN)/python -m tests.benchmarks.page
	$(BIN)/python -m tests.benchmarks.notebooks
	$(BIN)/python -m tests.benchmarks.scoring
	$(BIN)/python -m tests.benchmarks.comparing
	$(BIN)/python -m tests.benchmarks.projects
	$(BIN)/python -m tests.benchmarks.core_path

bench-hub: .venv/tools
	$(BIN)/python -m tests.benchmarks.hub

.venv/lessons: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: try make PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -r requirements.txt
	touch $@

.venv/tools: .venv/lessons requirements-dev.txt
	$(BIN)/python -m pip install -r requirements-dev.txt
	touch $@
