# Builds the archives on Linux, and tries each on a real machine of its kind.
name: systems
on:
  workflow_dispatch:
  push:
    tags: ["v*"]
permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
      - uses: mamba-org/setup-micromamba@v2
      - run: .release/archive
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist

  try:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        machine: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.machine }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: dist
      - name: Install this machine's wheel, which holds the same program as its archive
        run: |
          pip install gymnasium numpy
          pip install --no-index --find-links dist sandtable
          python -c 'import sandtable; sandtable.Env("evolution").reset(seed=1)'
      - run: python .release/trial.py --long "$(python -c 'import shutil; print(shutil.which("sandtable").replace(".EXE", ".exe"))')"
