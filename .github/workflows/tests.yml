name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      PIP_CONSTRAINT: .ci/constraints.txt
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: .ci/constraints.txt
      - run: echo "GRAPHSTORE_CACHE=$RUNNER_TEMP/graphstore" >> "$GITHUB_ENV"
      - uses: actions/cache@v4
        with:
          path: ${{ runner.temp }}/graphstore
          key: ${{ matrix.os }}-${{ hashFiles('graphstore/runtime/**', 'graphstore/meaning/models.py') }}
      - run: python -m pip install -e ".[test,lint]"
      - run: graphstore fetch
      - name: Brief the examples on the fetched Java
        run: |
          python_folder=$(dirname "$(command -v python)")
          export PATH="$python_folder:$python_folder/Scripts" JAVA_HOME=
          graphstore brief "examples/*"
          graphstore db purge
          graphstore db stop
      - name: Require Docker, so that the tests use testcontainers
        if: runner.os == 'Linux'
        run: docker info
      - name: Use the private server where Docker has no Linux containers
        if: runner.os != 'Linux'
        run: echo "GRAPHSTORE_NEO4J=$GRAPHSTORE_CACHE/$(python -c "from graphstore.runtime.programs import NEO4J; print(NEO4J.name)")" >> "$GITHUB_ENV"
      - run: pytest -q
      - name: Test the oldest format libraries, and lint
        if: runner.os == 'Linux'
        run: |
          python .ci/lowest.py
          ruff check .
          ruff format --check .
          mypy
          lint-imports
