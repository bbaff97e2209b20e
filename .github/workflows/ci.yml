# What .ci/run cannot show on one Debian machine: real macOS, real Windows, and other Linuxes.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container: debian:12
    steps:
      - run: apt-get update && apt-get install --yes ca-certificates git make
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/release
          if-no-files-found: error

  readme:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, ubuntu-24.04, ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: make demo
      - run: make test

  debian-13:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    container: debian:13
    steps:
      - run: apt-get update && apt-get install --yes ca-certificates git make
      - uses: actions/checkout@v4
      - run: make demo CMAKE_FLAGS=-DSCORCH_WERROR=ON
      - run: make test

  windows:
    needs: checks
    runs-on: windows-2022
    timeout-minutes: 10
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release
      - name: Unpack the zip
        run: |
          (cd release && sha256sum --check SHA256SUMS)
          7z e release/*.zip -o'the program'
      - name: Compare with simpleperf
        run: |
          scorch='the program/scorch.exe'
          "$scorch" --version
          "$scorch" report -i 'examples\demo\perf.data' | cmp - tests/golden/report.txt
          "$scorch" report --children -n --sort dso,symbol <examples/demo/perf.data -i - |
            cmp - tests/golden/report-children.txt
          "$scorch" flamegraph examples/demo/perf.data --no_browser -o 'größe.html'
          test -s 'größe.html'
