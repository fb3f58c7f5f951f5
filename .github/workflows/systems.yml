# Runs the quick tests on Windows and macOS. On Linux, .ci/run runs every check.
name: Windows and macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
            browser: C:\Program Files\Google\Chrome\Application\chrome.exe
          - os: macos-latest
            browser: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      # Some tests compare files byte for byte, so Git must not change their line endings.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - run: python -m pip install --constraint constraints.txt --editable ".[test]"
      - run: npm ci # for axe-core
        working-directory: widgets/frontend
      # With CI set, a test fails if a program that it needs is missing. Without it, those that need nginx skip.
      - run: env -u CI python -m pytest -m "not slow"
        env:
          CARDLAB_BROWSER: ${{ matrix.browser }}
