PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt
SETUP := pyproject.toml constraints.txt $(wildcard tablejob/*/*.c)

.PHONY: install demo test test-all lint

install: .venv/.installed

demo: .venv/.installed
	$(BIN)/tablejob extract sample/sample.warc.gz --output demo --overwrite
	@echo
	@$(BIN)/python sample/show.py demo

test: .venv/.installed-dev
	$(BIN)/pytest $(PYTEST_FLAGS)

test-all:
	$(MAKE) test PYTEST_FLAGS=--slow

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: $(SETUP) | $(BIN)/python
	$(PIP) --editable .
	@touch $@

.venv/.installed-dev: $(SETUP) | $(BIN)/python
	$(PIP) --editable '.[dev]'
	@touch $@ .venv/.installed
