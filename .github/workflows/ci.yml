name: Test and publish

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
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # The upgrade's tests read past releases from the history.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11" # The version that constraints.txt is for.
          cache: pip
          cache-dependency-path: constraints.txt
      - run: python -m pip install --constraint constraints.txt --editable ".[dev]"
      - run: python -m pytest -n auto

  site:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: python -m pip install --constraint constraints.txt --editable ".[dev]"
      - run: ruff check && ruff format --check && mypy && .ci/javascript/check
      - name: Download the Pyodide release that JupyterLite expects
        run: |
          version=$(python -c "from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION as v; print(v)")
          curl --fail --location --retry 3 --output "$RUNNER_TEMP/pyodide.tar.bz2" \
            "https://github.com/pyodide/pyodide/releases/download/$version/pyodide-$version.tar.bz2"
          tar --extract --file "$RUNNER_TEMP/pyodide.tar.bz2" --directory "$RUNNER_TEMP"
          echo "GEOMLIB_PYODIDE=$RUNNER_TEMP/pyodide" >> "$GITHUB_ENV"
      - run: python docs/build.py --pyodide "$GEOMLIB_PYODIDE"
      # The runner has Chrome and Firefox.
      - run: pytest -m "pyodide or browser or packaging or book or slow"
        env:
          GEOMLIB_SITE: docs/_build/html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: docs/_build/html

  publish:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: [test, site]
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
