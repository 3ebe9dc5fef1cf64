PYTHON ?= python3
TOPICS ?= sample_topics
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: run test lint bench

run: .venv/installed
	-$(BIN)/casum fetch
	$(BIN)/casum app

test: lint
	-$(BIN)/casum fetch
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.speed "$(TOPICS)"

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit("casum needs Python 3.11 or later: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	@echo "Installing casum and its libraries. The first time takes a few minutes."
	$(INSTALL) 'pip>=24'
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) --editable '.[all,dev]'
	command -v chromium || $(BIN)/playwright install chromium \
		|| echo "There is no Chromium, so the browser tests will be skipped."
	touch $@
