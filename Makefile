PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000

BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# Checks load the settings; this keeps them away from a real installation's data.
SCRATCH := SALAD_DATA_DIR=.venv/scratch
# schemathesis has an environment of its own, so that its pins do not hold back the project's.
FUZZ ?= .venv/fuzz
# How many processes run the tests. 0 runs them in pytest's own.
WORKERS ?= auto
POSTGRES_URL := $(or $(DATABASE_URL),postgres:///postgres)
# Tests start many processes, and without bytecode each would compile the project again.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses $(WORKERS)
# Hands out the tests a few at a time, in the order that tests/support/selection.py gives them.
IN_ORDER := --dist loadgroup --no-loadscope-reorder

.PHONY: install run test test-all test-postgres test-browser
.PHONY: lint messages compile-messages check-messages fuzz-api pins screenshots bundle

install: .venv/.run

run: .venv/.run
	$(BIN)/salad-league serve --host $(HOST) --port $(PORT)

# Needs nothing but Python. The markers are listed in pyproject.toml.
test: .venv/.test
	DATABASE_URL= $(PYTEST) --maxschedchunk 8 -m "not (browser or postgres or programs or slow)" $(ARGS)

test-all: test test-postgres test-browser

# Add ARGS='-m database' to run every test that uses a database.
test-postgres: .venv/.test
	DATABASE_URL='$(POSTGRES_URL)' $(PYTEST) $(IN_ORDER) --no-skips -m "postgres or both_databases" $(ARGS)

# It also takes the slow tests, and those that need other programs.
test-browser: .venv/.test
	DATABASE_URL= $(PYTEST) $(IN_ORDER) --no-skips -m "browser or ((programs or slow) and not (postgres or both_databases))" $(ARGS)

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(SCRATCH) $(BIN)/mypy
	$(BIN)/lint-imports
	$(SCRATCH) SITE_URL=https://salad.example.org $(BIN)/salad-league check --deploy --fail-level WARNING
	$(SCRATCH) $(BIN)/salad-league makemigrations --check --dry-run
	$(SCRATCH) $(BIN)/salad-league spectacular --validate --fail-on-warn --file /dev/null

# These two read the source with GNU gettext. See docs/development/languages.md.
messages: .venv/.test
	$(BIN)/python -m tools.messages extract

check-messages: .venv/.test
	$(BIN)/python -m tools.messages check

compile-messages: .venv/.test
	$(BIN)/python -m tools.messages compile

# Remakes the pictures of docs/guide/ from the demo club. Needs Chromium.
screenshots: .venv/.test
	$(BIN)/python -m tools.screenshots

# Writes dist/salad-league-VERSION-windows.zip. Needs micromamba.
bundle: .venv/.run
	$(BIN)/python -m tools.bundle

fuzz-api: .venv/.run $(FUZZ)/.installed
	$(BIN)/python -m tests.fuzz_api --schemathesis $(FUZZ)/bin/schemathesis $(ARGS)

$(FUZZ)/.installed: requirements/fuzz.txt
	$(PYTHON) -m venv $(FUZZ)
	$(FUZZ)/bin/python -m pip install --quiet --disable-pip-version-check -r $<
	@touch $@

# Needs uv. Add ARGS=--upgrade to move to newer releases.
pins:
	$(COMPILE) pyproject.toml -o requirements/run.txt
	$(COMPILE) --group test -c requirements/run.txt -o requirements/test.txt
	$(COMPILE) --group lint -c requirements/run.txt -c requirements/test.txt -o requirements/lint.txt
	$(COMPILE) --group fuzz -o requirements/fuzz.txt
COMPILE = uv pip compile --quiet --universal --python-version 3.11 --no-annotate --custom-compile-command "make pins" $(ARGS)

.venv/.run: requirements/run.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Salad League needs Python 3.11 or newer. Name one: make run PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(PIP) -r requirements/run.txt
	$(PIP) --no-deps --editable .
	@touch $@

.venv/.test .venv/.lint: .venv/.%: requirements/%.txt .venv/.run
	$(PIP) -r $<
	@touch $@
