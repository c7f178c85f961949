PYTHON ?= python3
BIN := .venv/bin
# pip leaves the compiling to the rule for .venv/.compiled, which redoes only what has changed.
PIP := TABLEJOB_PLAIN=1 $(BIN)/python -m pip install --quiet --constraint constraints.txt
SETUP := pyproject.toml constraints.txt
CYTHON := $(shell find tablejob -name '*.pxd' -o -name '*.pyx')
# With their folders, so that a file that has gone takes its extension along.
COMPILED := $(CYTHON) $(wildcard $(CYTHON:.pxd=.py)) $(sort $(dir $(CYTHON)))

.PHONY: install dev demo test test-all lint

install: .venv/.installed .venv/.compiled

dev: .venv/.installed-dev .venv/.compiled

demo: install
	$(BIN)/tablejob extract sample/sample.warc.gz --output demo --overwrite
	@echo
	@$(BIN)/python sample/show.py demo

test: dev
	$(BIN)/pytest $(PYTEST_FLAGS)

test-all:
	$(MAKE) test PYTEST_FLAGS=--slow

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(BIN):$$PATH" cython-lint $(CYTHON)
	$(BIN)/mypy

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: $(SETUP) | $(BIN)/python
	$(PIP) --editable . Cython 'setuptools>=77'
	@touch $@

.venv/.installed-dev: $(SETUP) | $(BIN)/python
	$(PIP) --editable '.[dev]' Cython 'setuptools>=77'
	@touch $@ .venv/.installed

.venv/.compiled: setup.py $(COMPILED) | .venv/.installed
	TABLEJOB_PLAIN= $(BIN)/python setup.py --quiet build_ext --inplace
	@if ls tablejob/core/_cython.*.so >/dev/null 2>&1; then touch $@; fi
