# Short ways into the CMake build. On Debian 12 each target first installs the packages it lacks.

BUILD ?= build
# Debian's own interpreter is the one that sees Debian's Python packages.
PYTHON ?= /usr/bin/python3
PYTEST = SCORCH=$(BUILD)/scorch $(PYTHON) -m pytest --numprocesses auto

.PHONY: all configure install package demo screenshot test test-clients test-all test-spark lint format fuzz bench clean
.NOTPARALLEL:

all: configure
	cmake --build $(BUILD) --target scorch libraries

configure:
	@packages/install build
	@CMAKE_GENERATOR=Ninja cmake -B $(BUILD) --log-level=WARNING $(CMAKE_FLAGS)

demo: all
	$(BUILD)/scorch report examples/demo/perf.data --sort comm,symbol --percent-limit 1
	$(BUILD)/scorch flamegraph examples/demo/perf.data --no_browser -o $(BUILD)/demo.html

screenshot: demo
	@packages/install clients
	@web/install
	node web/tools/screenshot.js $(BUILD)/demo.html docs/images/flamegraph.png together=true

# PREFIX chooses where, as in `make install PREFIX=~/.local`.
install: configure
	cmake --build $(BUILD) --target installed_files
	cmake --install $(BUILD) $(if $(PREFIX),--prefix $(PREFIX))

package: configure
	@packages/install package
	cmake --build $(BUILD) --target installed_files
	cd $(BUILD) && cpack

test: configure
	@packages/install test
	cmake --build $(BUILD)
	ctest --test-dir $(BUILD) --parallel $$(nproc) --progress --output-on-failure
	$(PYTEST) tests/commands

# The tests that need a browser, other tool chains, or the programs that read scorch's exports.
test-clients: all
	@packages/install test clients
	@web/install
	$(PYTEST) tests/clients

test-all: test test-clients

# Runs integrations/spark on a local cluster. Without an installed pyspark, it gets conda-forge's.
test-spark: all
	@packages/install test
	SCORCH=$(BUILD)/scorch $(PYTHON) -m pytest tests/spark

lint:
	.ci/run format lint types layers headers web

format:
	.ci/run reformat

# See docs/fuzzing.md.
FUZZ ?= --seconds 600
fuzz:
	@packages/install build test lint
	CC=clang cmake -B build-fuzz -G Ninja --log-level=WARNING $(CMAKE_FLAGS) -DSCORCH_FUZZ=ON \
	    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG="-O1 -gline-tables-only"
	cmake --build build-fuzz --target fuzzers
	PYTHONPATH=tests $(PYTHON) -m fuzz --build build-fuzz --jobs $$(nproc) $(FUZZ)

# ROWS selects rows by name, as in `make bench ROWS=linux-fp`. See bench/README.md.
bench: all
	@packages/install bench
	@web/install
	cmake --build $(BUILD) --target floor
	$(PYTHON) -m bench --build $(BUILD) $(ROWS)

clean:
	rm -rf $(BUILD)
