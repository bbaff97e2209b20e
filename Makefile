# Short ways into the CMake build. With apt or Homebrew, each first installs the packages it lacks.

BUILD ?= build
JOBS = $(shell getconf _NPROCESSORS_ONLN)
# Debian's own interpreter is the one that sees Debian's Python packages.
PYTHON ?= /usr/bin/python3
# Homebrew's pytest has an interpreter of its own, and no xdist.
RUN_PYTEST = $(if $(filter Darwin,$(shell uname -s)),pytest,$(PYTHON) -m pytest --numprocesses auto)
PYTEST = SCORCH=$(BUILD)/scorch $(RUN_PYTEST)

.PHONY: all configure install package demo screenshot browse-screenshot test test-clients test-all test-spark lint format fuzz bench clean
.PHONY: standalone arm64 test-arm64 windows release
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

browse-screenshot: all
	@packages/install test clients
	$(PYTHON) docs/images/browse.py $(BUILD) docs/images/browse.png

# PREFIX chooses where, as in `make install PREFIX=~/.local`.
install: configure
	cmake --build $(BUILD) --target installed_files
	cmake --install $(BUILD) $(if $(PREFIX),--prefix $(PREFIX))

package: configure
	@packages/install package
	cmake --build $(BUILD) --target installed_files
	cd $(BUILD) && cpack

# The fully static program, $(BUILD)/standalone/scorch.
standalone: configure
	@packages/install package
	cmake --build $(BUILD) --target standalone

# The same for arm64, in build-arm64.
arm64:
	@packages/install build arm64
	@cmake -B build-arm64 -G Ninja --log-level=WARNING --toolchain cmake/arm64.cmake $(CMAKE_FLAGS) \
	    -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE="-O2 -DNDEBUG"
	cmake --build build-arm64 --target standalone

windows:
	@packages/install build windows
	cmake -B build-windows -G Ninja --log-level=WARNING --toolchain cmake/windows/toolchain.cmake $(CMAKE_FLAGS)
	cmake --build build-windows --target zip

# Everything to publish, in $(BUILD)/release.
release: standalone arm64 package windows
	packages/release $(BUILD) build-arm64 build-windows

test: configure
	@packages/install test
	cmake --build $(BUILD)
	ctest --test-dir $(BUILD) --parallel $(JOBS) --progress --output-on-failure
	$(PYTEST) tests/commands

# Left out: a simulation that takes minutes there, and the tests that load a library, limit memory
# (which would be qemu's) or look at the machine (which is not arm64).
NOT_UNDER_QEMU = test_library or test_drop_in or the_library or debuginfod or each_allocation or \
    amount_of_memory or out_of_memory or test_record_local or the_vdso or running_kernel
test-arm64: arm64
	@packages/install test
	cmake --build build-arm64
	ctest --test-dir build-arm64 --parallel $(JOBS) --progress -E test_change --output-on-failure
	SCORCH=build-arm64/emulated/scorch $(RUN_PYTEST) tests/commands -k "not ($(NOT_UNDER_QEMU))"

# The tests that need a browser, other tool chains, or the programs that read scorch's exports.
test-clients: configure
	@packages/install test clients
	@web/install
	cmake --build $(BUILD)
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
	PYTHONPATH=tests $(PYTHON) -m fuzz --build build-fuzz --jobs $(JOBS) $(FUZZ)

# ROWS selects rows by name, as in `make bench ROWS=linux-fp`. See bench/README.md.
bench: all
	@packages/install bench
	@web/install
	cmake --build $(BUILD) --target floor
	$(PYTHON) -m bench --build $(BUILD) $(ROWS)

clean:
	rm -rf $(BUILD)
