PYTHON ?= python3
PORT ?= 8000

BIN := .venv/bin
NODE_MODULES := frontend/node_modules/.package-lock.json
BUILD := static/build/manifest.json
NPM := npm --prefix frontend --silent
GENERATE := $(BIN)/python -m replayer.contract | $(NPM) run generate
PYTEST_OPTIONS := -q -n 2 --dist loadfile

.PHONY: run build test bench lint types lock

run: .venv/.installed $(BUILD)
	REPLAYER_PORT=$(PORT) $(BIN)/replayer demo --once
	$(BIN)/replayer serve --port $(PORT)

build: $(BUILD)

test: lint $(BUILD)
	$(NPM) test
	$(BIN)/pytest $(PYTEST_OPTIONS)
	$(BIN)/python -m tests.postgres $(PYTEST_OPTIONS) -m database

# For example: make bench ARGS="search seek --seed 2"
bench: .venv/.installed-bench $(BUILD)
	$(BIN)/python -m benchmarks $(ARGS)

lint: .venv/.installed-dev $(NODE_MODULES)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports --no-logo
	$(BIN)/mypy
	$(GENERATE) -- --check
	$(NPM) run lint
	$(NPM) run types

# Writes frontend/src/api/schema.d.ts and constants.ts from the Python source.
types: .venv/.installed $(NODE_MODULES)
	$(GENERATE)

# Needs uv. The lock files hold versions only, and no registry's address.
LOCK := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate
lock:
	$(LOCK) -o requirements.lock
	$(LOCK) --group dev -c requirements.lock -o requirements-dev.lock
	$(LOCK) --group bench -c requirements-dev.lock -o requirements-bench.lock

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Replayer needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: requirements.lock pyproject.toml | $(BIN)/python $(BUILD)
	$(BIN)/pip install --quiet -r requirements.lock -e .
	touch $@

.venv/.installed-dev: requirements-dev.lock .venv/.installed
	$(BIN)/pip install --quiet -r requirements-dev.lock
	touch $@

.venv/.installed-bench: requirements-bench.lock .venv/.installed-dev
	$(BIN)/pip install --quiet -r requirements-bench.lock
	touch $@

$(NODE_MODULES): frontend/package-lock.json
	$(NPM) ci

$(BUILD): $(NODE_MODULES) $(wildcard frontend/*.ts) $(shell find frontend/src -type f)
	$(NPM) run build -- --logLevel warn
