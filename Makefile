PROFILE ?= demo
PYTHON ?= python3
BIN := .venv/bin
# Python compiles a module when it is first imported, and most never are. Where it may not store
# the result, it would compile on every import, so there pip does it.
COMPILE := $(if $(PYTHONDONTWRITEBYTECODE),,--no-compile)
INSTALL := $(BIN)/python -m pip install $(COMPILE) --constraint constraints.txt --editable

.PHONY: repro install test lint bench bench-scale ablation ui venv

repro: .venv/installed
	$(BIN)/adbench repro --profile $(PROFILE) $(if $(JOBS),--jobs $(JOBS)) $(if $(REUSE),--reuse)

install: .venv/installed-dev

# One thread each, because the tests run side by side. Huge pages make their many forks cheaper.
test: export GLIBC_TUNABLES = glibc.malloc.hugetlb=1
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

# A .venv is made again if it cannot work, or if PYTHON asks for another version than it has.
VERSION := -c 'import sys; assert sys.version_info >= (3, 11, 4); print(sys.version_info[:2])'
PRESENT := $(shell $(BIN)/python -c 'import pip' 2>/dev/null && $(BIN)/python $(VERSION) 2>/dev/null)
WANTED := $(if $(filter file,$(origin PYTHON)),$(PRESENT),$(shell $(PYTHON) $(VERSION) 2>/dev/null))
NEW_VENV := $(if $(PRESENT),,venv)
ifneq ($(PRESENT),$(WANTED))
NEW_VENV := venv
endif

# Some systems, Colab among them, cannot put pip into a new environment by themselves.
venv:
	@$(PYTHON) $(VERSION) >/dev/null 2>&1 || \
	  { echo "adbench needs Python 3.11.4 or later, and $(PYTHON) is not. Add PYTHON=python3.11."; exit 1; }
	$(PYTHON) -m venv --clear .venv || \
	  { $(PYTHON) -m venv --clear --without-pip .venv && $(PYTHON) -m pip --python $(BIN)/python install pip; }

.venv/installed: pyproject.toml constraints.txt $(NEW_VENV)
	$(INSTALL) .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt $(NEW_VENV)
	$(INSTALL) '.[dev]'
	touch .venv/installed $@
