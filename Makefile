HOST ?= 127.0.0.1
PORT ?= 8000
ifeq ($(OS),Windows_NT)
PYTHON ?= py
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
START := $(PYTHON) scripts/start.py
# Most tests spend their time waiting on a server, so there are more workers than cores.
PYTEST := $(BIN)/python -m pytest -q --no-loadscope-reorder

.PHONY: run share wheels test test-calls test-can-wait compiled test-quick test-install screenshots other-browsers screen-reader bench bench-crowds bench-funtistics bench-learning bench-migration bench-record chaos game-lengths tournament lint format types bench-phone bench-call programs lock

run:
	@$(START) --host $(HOST) --port $(PORT)

share:
	@$(START) --share $(TUNNEL) --port $(PORT)

# A call encodes sound and video for as long as it lasts, so it is cheapest when nothing slows it down.
# The calls therefore share the machine only with tests that can wait, and the whole family's with none.
CALLS := tests/browser/calls
WHOLE_FAMILY := $(CALLS)/test_whole_family.py
CAN_WAIT := $(addprefix tests/,engine families learning pages robots social stats store table wording)

test:
	@$(MAKE) --no-print-directory -j2 lint compiled
	export TEST_MADE_ONCE="$$(mktemp -d)" && trap 'rm -rf "$$TEST_MADE_ONCE"' EXIT && \
	$(MAKE) --no-print-directory -j2 test-calls test-can-wait && \
	$(PYTEST) -n 4 --dist loadgroup tests $(addprefix --ignore=,$(CALLS) $(CAN_WAIT)) && \
	$(PYTEST) $(WHOLE_FAMILY)

test-calls:
	$(PYTEST) $(CALLS) --ignore=$(WHOLE_FAMILY)

test-can-wait:
	nice $(PYTEST) -n 2 --dist loadfile $(CAN_WAIT)

# Otherwise each worker would compile the tests, and under PYTHONDONTWRITEBYTECODE each server the source.
compiled: .venv/dev.stamp
	$(BIN)/python -m compileall -q accounts game realtime social stats swipe_site wording
	PYTHONDONTWRITEBYTECODE= $(PYTEST) -qq --collect-only tests >/dev/null || true

# The rules, the table, the words, stored and kept tables, accounts and Funtistics, with no server or browser.
test-quick: .venv/dev.stamp
	$(PYTEST) -n 2 --dist worksteal tests/engine tests/table tests/store/test_saved_tables.py \
		tests/wording/test_catalogue.py tests/wording/test_codes.py \
		tests/families/test_keeping.py tests/families/test_members.py tests/families/test_who_is_who.py \
		tests/accounts/test_account.py tests/accounts/test_sign_in.py \
		tests/stats/test_figures.py tests/stats/test_leaderboard.py

lint: .venv/dev.stamp programs
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	@MAKEFLAGS= sh scripts/check-javascript.sh

wheels: .venv/dev.stamp
	$(BIN)/python -m scripts.check_wheels

format: .venv/dev.stamp node_modules/.package-lock.json
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	npx --no -- biome check --write .

screenshots: .venv/dev.stamp programs
	@$(BIN)/python -m tests.screenshots $(ARGS)

other-browsers: .venv/dev.stamp
	@sh scripts/install-programs.sh $@
	$(BIN)/python -m pytest -q tests/other_browsers.py

screen-reader: .venv/dev.stamp
	@sh scripts/install-programs.sh $@
	$(BIN)/python -m pytest -q tests/screen_reader.py

test-install: .venv/dev.stamp programs
	$(BIN)/python -m tests.support.fresh_machine $(ARGS)

tournament: .venv/run.stamp
	@$(BIN)/python -m benchmarks.robots

game-lengths: .venv/run.stamp
	@$(BIN)/python -m benchmarks.lengths $(ARGS)

bench-migration: .venv/dev.stamp programs
	@$(BIN)/python -m benchmarks.migration $(ARGS)

bench-record: .venv/dev.stamp programs
	@$(BIN)/python -m benchmarks.long_record $(ARGS)

bench-learning: .venv/run.stamp
	@$(BIN)/python -m benchmarks.hints
	@$(BIN)/python -m benchmarks.look_back

bench: .venv/dev.stamp programs benchmarks/speed/node_modules/.package-lock.json
	@$(BIN)/python -m benchmarks.speed $(ARGS)

bench-crowds: .venv/dev.stamp programs benchmarks/speed/node_modules/.package-lock.json
	@$(BIN)/python -m benchmarks.crowds $(ARGS)

chaos: .venv/dev.stamp programs
	@$(BIN)/python -m benchmarks.chaos $(ARGS)

bench-funtistics: .venv/dev.stamp programs
	@$(BIN)/python -m benchmarks.funtistics

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --no-audit --no-fund

benchmarks/speed/node_modules/.package-lock.json: benchmarks/speed/package-lock.json
	cd benchmarks/speed && npm ci --silent --ignore-scripts --no-audit --no-fund

bench-phone: .venv/dev.stamp programs
	@$(BIN)/python -m benchmarks.phone $(ARGS)

bench-call: .venv/dev.stamp programs
	@$(BIN)/python -m benchmarks.call $(ARGS)

types: .venv/dev.stamp node_modules/.package-lock.json
	$(BIN)/python -m scripts.frame_types

programs:
	@sh scripts/install-programs.sh

LOCK := $(BIN)/uv pip compile -q --universal --python-version 3.11 --generate-hashes --no-header --no-annotate
lock: .venv/dev.stamp
	$(LOCK) pyproject.toml -o requirements.txt
	$(LOCK) pyproject.toml --extra uvicorn -c requirements.txt -o requirements-uvicorn.txt
	$(LOCK) pyproject.toml --extra uvicorn --group dev -c requirements-uvicorn.txt -o requirements-dev.txt
	$(MAKE) wheels

.venv/run.stamp: requirements.txt
	@$(START) --install run

.venv/dev.stamp: requirements-dev.txt
	@$(START) --install dev
