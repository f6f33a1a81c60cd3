# Builds and tests a wheel on each system. For a tag, it attaches them to that tag's release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          # One wheel serves them all, so one system tests the oldest. Later Ubuntu images lack it.
          python-version: ${{ matrix.os == 'ubuntu-24.04' && '3.9' || '3.x' }}
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist ${{ matrix.os == 'ubuntu-24.04' && '--sdist' || '' }}
          manylinux: "2014"
      - run: |
          python -m pip install --upgrade pip
          python -m pip install dist/*.whl --group test
          search --game traffic --heuristic blocking puzzles/traffic00.txt
          python -m pytest
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.os }}
          path: dist

  attach:
    if: github.ref_type == 'tag'
    needs: wheel
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: dist
          merge-multiple: true
      # The release exists already if it was made on the website, or if this is a second run.
      - run: |
          if gh release view "$GITHUB_REF_NAME" >/dev/null; then
            gh release upload "$GITHUB_REF_NAME" dist/* --clobber
          else
            gh release create "$GITHUB_REF_NAME" dist/* --generate-notes
          fi
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
