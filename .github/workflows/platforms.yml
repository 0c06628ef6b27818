name: Test on Windows and macOS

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
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - name: Keep the line endings, for the tests compare bytes
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      # The example bots are written in Python.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: cargo test --locked --no-fail-fast
