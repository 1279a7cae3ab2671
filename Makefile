PROFILE ?= demo
PYTHON ?= python3
BIN := .venv/bin
# Python compiles a module when it is first imported, and most never are. Where it may not store
# the result, it would compile on every import, so there pip does it.
COMPILE := $(if $(PYTHONDONTWRITEBYTECODE),,--no-compile)
INSTALL := $(BIN)/python -m pip install $(COMPILE) --constraint constraints.txt --editable

.PHONY: repro install test lint bench bench-scale ablation ui

repro: .venv/installed
	$(BIN)/adbench repro --profile $(PROFILE) $(if $(JOBS),--jobs $(JOBS)) $(if $(REUSE),--reuse)

install: .venv/installed-dev

# One thread each, because the tests run side by side.
test: .venv/installed-dev
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses 2 --dist loadgroup $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m pytest tests/speed $(ARGS)

bench-scale: .venv/installed
	$(BIN)/python -m tests.speed.scale $(ARGS)

ablation: .venv/installed
	$(BIN)/adbench repro --profile laptop --reuse

ui: .venv/installed
	$(BIN)/adbench ui

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[dev]'
	touch .venv/installed $@
