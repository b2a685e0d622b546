name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test-and-build:
    strategy:
      fail-fast: false
      matrix:
        # A download needs a system at least as new as the one that built it, so Linux is an old one.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    env:
      UV_PYTHON_PREFERENCE: only-managed # uv's own Python depends on few of the system's libraries
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.13"

      - name: Lint, test and build
        if: runner.os == 'Linux'
        run: .ci/run

      # These machines cannot be relied on for OpenGL 3.3, so the window is tested on Linux alone.
      - name: Build
        if: runner.os != 'Linux'
        run: uv run python tools/bundle.py
      - name: Test
        if: runner.os != 'Linux'
        run: uv run pytest --numprocesses auto --dist worksteal --ignore tests/ui
      - name: Test the download
        if: runner.os != 'Linux' && !cancelled()
        run: uv run pytest tests/download.py

      - uses: actions/upload-artifact@v4
        with:
          name: smartrockets-${{ runner.os }}
          path: dist/smartrockets-*
          if-no-files-found: error
          compression-level: 0
