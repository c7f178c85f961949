# docs/development.md says what each target does.
PYTHON ?= python3
CONSTRAINTS ?= constraints.txt
DIST ?= dist
FUZZ_SECONDS ?= 180

BIN := .venv/bin
# pip compiles nothing: the rule for .venv/.compiled redoes only the extensions that have changed,
# and Python writes the bytecode of the few modules that are really imported.
PIP := TABLEJOB_PLAIN=1 $(BIN)/python -m pip install --quiet --no-compile --constraint $(CONSTRAINTS)
unexport PYTHONDONTWRITEBYTECODE
# pip builds a wheel of pyspark, and would deflate its 450 MB of jars once more.
STORED := DIST_EXTRA_CONFIG=$(CURDIR)/.venv/stored.cfg
# The tests of a file share their servers and outputs, so they stay together.
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile
SETUP := pyproject.toml constraints.txt
BUILD := $(BIN)/python setup.py --quiet build_ext --inplace
CYTHON := $(shell find tablejob -name '*.pxd' -o -name '*.pyx')
SOURCES := setup.py $(CYTHON) $(wildcard $(CYTHON:.pxd=.py))
# So that a file that has gone takes its extension along.
FOLDERS := $(shell find tablejob -type d ! -name __pycache__)
ASSERT_COMPILED := -c 'from tablejob.core.compiled import COMPILED; assert COMPILED, "not compiled"'

.PHONY: install dev demo test test-all lint fuzz sanitize sanitized-copy wheel env

# The libraries are installed while the core compiles.
install:
	@$(MAKE) --no-print-directory --silent --jobs=2 .venv/.installed .venv/.compiled

dev:
	@$(MAKE) --no-print-directory --silent --jobs=2 .venv/.installed-dev .venv/.compiled

demo: install
	$(BIN)/tablejob extract sample/sample.warc.gz --output demo --overwrite
	@echo
	@$(BIN)/python sample/show.py demo

test: dev
	$(PYTEST) $(PYTEST_FLAGS)

test-all: dev
	.ci/environments
	$(PYTEST) --slow $(PYTEST_FLAGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(BIN):$$PATH" cython-lint $(CYTHON)
	$(BIN)/mypy

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.tools: constraints.txt | $(BIN)/python
	$(PIP) Cython 'setuptools>=77'
	printf '[bdist_wheel]\ncompression = stored\n' > .venv/stored.cfg
	touch $@

.venv/.installed: $(SETUP) | .venv/.tools
	@echo "Installing the libraries into .venv"
	$(STORED) $(PIP) --editable .
	touch $@

.venv/.installed-dev: $(SETUP) | .venv/.tools
	@echo "Installing the libraries and the tools for development into .venv"
	$(STORED) $(PIP) --editable '.[dev]'
	touch $@ .venv/.installed

# The stamp is withheld if there was no compiler, or if a source was edited meanwhile.
.venv/.compiled: $(SOURCES) $(FOLDERS) constraints.txt | .venv/.tools
	@echo "Compiling what has changed"
	rm -f $@ && touch $@.begun
	TABLEJOB_PLAIN= TABLEJOB_SANITIZE= $(BUILD)
	if ls tablejob/core/_cython.*.so >/dev/null 2>&1 && [ -z "$$(find $(SOURCES) -newer $@.begun)" ]; \
	then touch $@; fi

# Fuzzing, and AddressSanitizer

COPY := build/sanitize
COPIED := tablejob tests sample conf docs setup.py pyproject.toml README.md
COMPILED_TESTS := $(wildcard $(addprefix tests/,archives text html detect structure sheets tidy \
	signals fuzz test_hashes.py test_table.py))
# Python itself is not built with the sanitizer, which must load first and be asked for every object.
SANITIZED = cd $(COPY) && TABLEJOB_PLAIN= PYTHONPATH=$$PWD PYTHONMALLOC=malloc \
	LD_PRELOAD="$$($(CC) -print-file-name=libasan.so) libstdc++.so.6" \
	ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 $(CURDIR)/$(BIN)/python

fuzz: dev
	$(BIN)/python -m tests.fuzz --seconds $(FUZZ_SECONDS)

# With --capture=sys the sanitizer's report is not lost when it ends the process.
sanitize: sanitized-copy
	$(SANITIZED) -m pytest --capture=sys -m 'not spark' $(COMPILED_TESTS) $(PYTEST_FLAGS)
	$(SANITIZED) -m tests.fuzz --seconds $(FUZZ_SECONDS)

# Built in a copy of the tree, so that it never takes the place of the usual build.
sanitized-copy: .venv/.installed-dev
	mkdir -p $(COPY)/tablejob && find $(COPY)/tablejob -type f ! -name '*.so' -delete
	rm -rf $(COPY)/tests
	tar -c --format=posix --exclude='*.so' --exclude=__pycache__ $(COPIED) | tar -x -C $(COPY)
	cd $(COPY) && TABLEJOB_PLAIN= TABLEJOB_SANITIZE=1 $(CURDIR)/$(BUILD)
	$(SANITIZED) $(ASSERT_COMPILED)

# Shipping

ENV_DIR := $(DIST)/tablejob-env
SAY_VERSION := -c 'import sysconfig; print(sysconfig.get_python_version())'

# Reuses what `make` compiled. The copies of sources in build/ go first: one may be deleted by now.
wheel: .venv/.tools
	rm -f $(DIST)/tablejob-*.whl
	mkdir -p build && find build -path 'build/lib*' -type f ! -name '*.so' -delete
	TABLEJOB_PLAIN= TABLEJOB_SANITIZE= \
	$(BIN)/python -m pip wheel --quiet --no-deps --no-build-isolation --wheel-dir $(DIST) .

# For --archives. It holds no pyspark, which must be the cluster's own.
env: $(if $(WHEEL),,wheel) | $(BIN)/python
	rm -rf $(ENV_DIR) && mkdir -p $(ENV_DIR)/bin
	$(PIP) --compile --target $(ENV_DIR)/lib \
		"$$(ls $(or $(WHEEL),$(DIST)/tablejob-*.whl))$(if $(EXTRAS),[$(EXTRAS)])"
	rm -rf $(ENV_DIR)/lib/bin $(ENV_DIR)/lib/pyspark* $(ENV_DIR)/lib/py4j*
	sed "s/@VERSION@/$$($(BIN)/python $(SAY_VERSION))/" conf/env-python.sh > $(ENV_DIR)/bin/python
	chmod +x $(ENV_DIR)/bin/python
	TABLEJOB_PLAIN= TABLEJOB_PYTHON=$(BIN)/python $(ENV_DIR)/bin/python -SP $(ASSERT_COMPILED)
	tar -cf - -C $(ENV_DIR) bin lib | gzip -1 > $(ENV_DIR).tar.gz
	rm -rf $(ENV_DIR)
