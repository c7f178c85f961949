PYTHON ?= python3
CONSTRAINTS ?= constraints.txt
DIST ?= dist
BIN := .venv/bin
ENV := $(DIST)/tablejob-env
SAY_VERSION := import sysconfig; print(sysconfig.get_python_version())
ASSERT_COMPILED := from tablejob.core.compiled import COMPILED; assert COMPILED, "nothing is compiled"
# pip leaves the compiling to the rule for .venv/.compiled, which redoes only what has changed.
PIP := TABLEJOB_PLAIN=1 $(BIN)/python -m pip install --quiet --no-compile --constraint $(CONSTRAINTS)
SETUP := pyproject.toml constraints.txt
CYTHON := $(shell find tablejob -name '*.pxd' -o -name '*.pyx')
# With their folders, so that a file that has gone takes its extension along.
COMPILED := $(CYTHON) $(wildcard $(CYTHON:.pxd=.py)) $(sort $(dir $(CYTHON)))

.PHONY: install dev demo test test-all lint wheel env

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

# Reuses what `make` compiled. Copies of sources in build/ go first: one may have been deleted since.
wheel: .venv/.installed
	rm -f $(DIST)/tablejob-*.whl
	mkdir -p build && find build -path 'build/lib*' -type f ! -name '*.so' -delete
	TABLEJOB_PLAIN= $(BIN)/python -m pip wheel --quiet --no-deps --no-build-isolation -w $(DIST) .

# For --archives. It holds no pyspark, which must be the cluster's own.
env: $(if $(WHEEL),,wheel) | $(BIN)/python
	rm -rf $(ENV) && mkdir -p $(ENV)/bin
	$(PIP) --compile --target $(ENV)/lib "$$(ls $(or $(WHEEL),$(DIST)/tablejob-*.whl))$(if $(EXTRAS),[$(EXTRAS)])"
	rm -rf $(ENV)/lib/bin $(ENV)/lib/pyspark* $(ENV)/lib/py4j*
	sed "s/@VERSION@/$$($(BIN)/python -c '$(SAY_VERSION)')/" tools/env_python.sh > $(ENV)/bin/python
	chmod +x $(ENV)/bin/python
	TABLEJOB_PLAIN= TABLEJOB_PYTHON=$(BIN)/python $(ENV)/bin/python -SP -c '$(ASSERT_COMPILED)'
	tar -cf - -C $(ENV) bin lib | gzip -1 > $(ENV).tar.gz
	rm -rf $(ENV)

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
