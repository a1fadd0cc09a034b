name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm  # Debian, whose packages .ci/run names
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0  # .ci/run clones this clone
      - run: git config --global --add safe.directory '*'
      - run: .ci/run

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.14"
      - if: runner.os == 'macOS'
        run: brew install tesseract tesseract-lang
      - run: python -m pip install uv
      - run: python run.py digest
      # Without CI set, a test skips where its outside program is missing. The Linux job has them all.
      - run: env -u CI python run.py test
