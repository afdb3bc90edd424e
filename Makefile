PYTHON ?= python3
VENV ?= .venv
PY = $(VENV)/bin/python
INSTALL = $(PY) -m pip install --quiet --constraint constraints.txt --editable

.PHONY: serve roll test lint fuzz bench

# Start the shared table. Options go in ARGS: make serve ARGS="--host 0.0.0.0"
serve: $(VENV)/.plain
	@$(VENV)/bin/hantei serve $(ARGS)

# Roll in the terminal: make roll ARGS="-g smr check ability=3"
roll: $(VENV)/.plain
	@$(VENV)/bin/hantei roll $(ARGS)

test: $(VENV)/.dev tests/node_modules
	$(PY) -m pytest --numprocesses auto --dist loadfile --quiet $(ARGS)

lint: $(VENV)/.dev
	$(PY) -m ruff check
	$(PY) -m ruff format --check
	$(PY) -m mypy
	$(VENV)/bin/lint-imports

# The long, unseeded runs of the fuzz, property and crash tests.
fuzz: $(VENV)/.dev tests/node_modules
	HANTEI_FUZZ=long $(PY) -m pytest --numprocesses auto --quiet -k "fuzz or stateful or crash" $(ARGS)

bench: $(VENV)/.dev
	$(PY) -m bench $(ARGS)

$(PY):
	$(PYTHON) -m venv $(VENV)

$(VENV)/.plain: pyproject.toml constraints.txt | $(PY)
	$(INSTALL) .
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(PY)
	$(INSTALL) ".[dev,postgresql]"
	@touch $@ $(VENV)/.plain

# Without Node, the tests that compare with npm packages are skipped.
tests/node_modules: tests/package.json
	@if command -v npm >/dev/null; then cd tests && npm install --no-package-lock --silent && touch node_modules; fi
