HOST ?= 127.0.0.1
PORT ?= 8000
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --require-hashes -r
# Most tests spend their time waiting on a server, so there are more workers than cores.
PYTEST := $(BIN)/python -m pytest -q --dist worksteal

.PHONY: run test screenshots other-browsers bench bench-crowds bench-funtistics tournament lint format types bench-phone programs lock

run: .venv/run.stamp
	@$(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

# Sync Playwright keeps an event loop running, which Django's ORM refuses, so it has a process to itself.
test: lint
	$(PYTEST) -n 5 tests --ignore tests/browser
	$(PYTEST) -n 3 tests/browser

lint: .venv/dev.stamp programs
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	@sh scripts/check-javascript.sh

format: .venv/dev.stamp
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	npx biome check --write .

screenshots: .venv/dev.stamp programs
	@$(BIN)/python -m tests.screenshots $(ARGS)

other-browsers: .venv/dev.stamp
	$(BIN)/python -m pytest -q tests/other_browsers.py

tournament: .venv/run.stamp
	@$(BIN)/python -m benchmarks.robots

bench: .venv/dev.stamp programs benchmarks/speed/node_modules/.package-lock.json
	@$(BIN)/python -m benchmarks.speed $(ARGS)

bench-crowds: .venv/dev.stamp programs benchmarks/speed/node_modules/.package-lock.json
	@$(BIN)/python -m benchmarks.crowds $(ARGS)

bench-funtistics: .venv/dev.stamp programs
	@$(BIN)/python -m benchmarks.funtistics

benchmarks/speed/node_modules/.package-lock.json: benchmarks/speed/package-lock.json
	cd benchmarks/speed && npm ci --silent --ignore-scripts --no-audit --no-fund

bench-phone: .venv/dev.stamp programs
	@$(BIN)/python -m benchmarks.phone $(ARGS)

types: .venv/dev.stamp
	$(BIN)/python -m scripts.frame_types

programs:
	@sh scripts/install-programs.sh

LOCK := uv pip compile -q --universal --python-version 3.11 --generate-hashes --no-header --no-annotate
lock:
	$(LOCK) pyproject.toml -o requirements.txt
	$(LOCK) pyproject.toml --group dev -c requirements.txt -o requirements-dev.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Swipe needs Python 3.11 or newer.")'
	$(PYTHON) -m venv .venv

.venv/run.stamp: requirements.txt | $(BIN)/pip
	@echo "Installing Swipe's libraries. This happens once."
	@$(PIP) $< && touch $@

.venv/dev.stamp: requirements-dev.txt | $(BIN)/pip
	@echo "Installing the libraries for development."
	@$(PIP) $< && touch $@
