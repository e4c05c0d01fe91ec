name: Check

on:
  push:
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: ubuntu-24.04
            program: dist/linux/Linear Playground/Linear Playground
          - system: windows-latest
            program: dist/win32/Linear Playground/Linear Playground.exe
          - system: macos-latest
            program: dist/darwin/Linear Playground/Linear Playground.app/Contents/MacOS/Linear Playground
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install what Qt and the screen reader's test need
        if: runner.os == 'Linux'
        run: |
          libraries=$(python -c "from playground.system import *; print(*(ALWAYS_NEEDED | NEEDED_FOR_X11).values())")
          read -r -a packages <<< "$libraries"
          sudo apt-get update -qq
          sudo apt-get install -qq --no-install-recommends "${packages[@]}" \
            fonts-dejavu-core xvfb xauth xdotool dbus at-spi2-core python3-pyatspi
      - name: Run the tests
        run: python run.py test
      - name: Run the slow stress tests
        run: python run.py test tests/ui/long_stress.py
      - name: Check the style, the types and the imports
        if: runner.os == 'Linux'
        run: |
          .venv/bin/ruff check .
          .venv/bin/ruff format --check .
          .venv/bin/mypy
          .venv/bin/lint-imports
      - name: Build the bundle
        if: ${{ !cancelled() }}
        run: python run.py bundle
      - name: Have the bundle draw a lesson
        if: ${{ !cancelled() }}
        env:
          PROGRAM: ${{ matrix.program }}
        run: |
          "$PROGRAM" render --lesson forecast -o lesson.png
          "$PROGRAM" handout forecast -o lesson.pdf
          test -s lesson.png
          test -s lesson.pdf
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: lesson-${{ matrix.system }}
          path: lesson.*
