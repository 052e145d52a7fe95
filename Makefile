PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test lint heavy docs

demo: $(VENV)/.core
	$(BIN)/medrules extract examples/notes --format view

test: $(VENV)/.dev
	$(BIN)/pytest -q --numprocesses auto --maxprocesses 4 --dist loadfile

# Needs what .ci/run installs.
heavy: $(VENV)/.dev
	$(BIN)/pytest -q -m heavy

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Writes the generated pages, then the manual as a site in site/.
docs: $(VENV)/.dev
	$(BIN)/python tools/references.py
	$(BIN)/python -m pip install --quiet --editable ".[docs]"
	$(BIN)/mkdocs build

$(VENV)/.core: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.dev: $(VENV)/.core
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
