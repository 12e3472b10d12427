# ci.yml tests the pinned versions, but the README's install gets whatever is newest that day.
name: Try other versions

on:
  schedule:
    - cron: "23 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.versions }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - versions: The lowest that pyproject.toml allows
            python: "3.11"
            install: >-
              uv pip compile pyproject.toml --extra course --resolution lowest-direct --no-deps
              --output-file lowest.txt && pip install --constraint lowest.txt --editable ".[test]"
          - versions: The newest that pyproject.toml allows
            python: "3.x"
            install: pip install --editable ".[test]"
          # When this passes with a JupyterLab above the cap, the cap can be raised.
          - versions: The newest JupyterLab, whatever the cap
            python: "3.x"
            install: pip install --editable ".[test]" && pip install --upgrade jupyterlab
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # The upgrade's tests read past releases from the history.
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: pip install uv
      - run: ${{ matrix.install }}
      - run: pytest -n auto
      # The runner has Chrome.
      - run: pytest -m browser
