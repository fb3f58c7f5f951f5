# Installs cardlab as a user would, with the latest release of every dependency, and makes a move in a browser.
# A failure here with no new commit means that a dependency's release has broken us.
name: Latest dependencies

on:
  schedule:
    - cron: "23 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  install:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          # The last one is the default. The git URL is installed on the other.
          python-version: |
            3.14
            3.15
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - run: make test-install
        env:
          CARDLAB_BROWSER: google-chrome
