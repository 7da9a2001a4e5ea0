PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
# Containers often set this, and each of the tests' many processes would compile every import again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo test faults load month catalogues

run: .venv/run.stamp
	@exec $(BIN)/ninefold run $(ARGS)

demo: .venv/demo.stamp
	@exec $(BIN)/ninefold demo $(ARGS)

test: .venv/dev.stamp
	@$(MAKE) --no-print-directory --jobs 2 lint searches solvers
	$(BIN)/pytest --quiet --numprocesses auto --maxprocesses 4 $(ARGS)

.PHONY: lint searches solvers

# Beside the linters, or each of pytest's workers would compile them for itself.
searches: .venv/dev.stamp
	@$(BIN)/python -c 'from bot import ai; ai.warm_up()'

solvers: .venv/dev.stamp
	@$(BIN)/python -c 'import tests.ai.exhaustive, tests.puzzles.check'

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

faults: .venv/dev.stamp
ifndef ARGS
	$(BIN)/pytest --quiet -m real_time
endif
	@$(BIN)/python -m tests.faults $(ARGS)

load: .venv/dev.stamp
	@$(BIN)/python -m tests.load $(ARGS)

month: .venv/dev.stamp
	@$(BIN)/python -m tests.month $(ARGS)

catalogues: .venv/run.stamp
	@$(BIN)/python -m bot.lab.catalogues $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Ninefold needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/run.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	@touch $@

.venv/demo.stamp .venv/dev.stamp: .venv/%.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[$*]" --no-compile
	@touch $@
