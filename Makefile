PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test lint bench mutants webkit installs lowest programs compiled

run: .venv/installed
	$(BIN)/nightdeck serve $(ARGS)

test: programs compiled
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

mutants: .venv/installed-dev
	$(BIN)/pip install --quiet --editable '.[mutants]'
	$(BIN)/python -m tests.mutants $(ARGS)

webkit: programs
	$(BIN)/pip install --quiet --editable '.[webkit]'
	SWEEP=webkit xvfb-run -a $(BIN)/pytest tests/browser/test_sweep.py $(ARGS)

bench: programs compiled
	$(BIN)/python -m benchmarks $(ARGS)

installs: .venv/installed-dev
	$(BIN)/python -m tests.packaging.installs

# Every test, with each dependency at the lowest version that pyproject.toml allows.
lowest: programs
	$(PYTHON) -m venv .venv/lowest
	sed -n '/^dependencies/,/^]/s/ *"\(.*\)>=\(.*\)",/\1==\2/p' pyproject.toml > .venv/lowest/pins
	.venv/lowest/bin/pip install --quiet --constraint .venv/lowest/pins --editable '.[dev]'
	.venv/lowest/bin/pytest -n auto --dist worksteal $(ARGS)

programs: .venv/installed-dev
	$(BIN)/python -m tests.programs

# As an install would. Tests and benchmarks start many processes, which may be set to write no bytecode.
compiled: .venv/installed-dev
	$(BIN)/python -m compileall -q src

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/installed
