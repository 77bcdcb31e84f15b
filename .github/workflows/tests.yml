name: tests

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "0 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  pinned:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: pip3 install -qU --target .uv uv; .uv/bin/uv run --group browser pytest

  # A lesson's stored output stops matching as soon as an SDK behaves differently.
  newest-sdks:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install uv && uv sync --group browser
      # --no-config leaves out the project's cut-off date and its version ranges.
      - run: uv pip install --no-config --upgrade anthropic claude-agent-sdk mcp
      - run: uv run --no-sync pytest --cold-kernels
