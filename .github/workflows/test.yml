# Runs the Rust tests and the Python tests on Linux, Windows and macOS.
name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Python that is supported. Later Ubuntu images do not have it.
          - { os: ubuntu-24.04, python: "3.9" }
          - { os: ubuntu-latest, python: 3.x }
          - { os: windows-latest, python: 3.x }
          - { os: macos-latest, python: 3.x }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: rustup update stable --no-self-update
      - name: Rust tests
        run: cargo test --locked --no-fail-fast
      - name: Python tests
        if: ${{ !cancelled() }}
        run: |
          python -m pip install --upgrade pip
          python -m pip install . --group test
          python -m pytest
