name: Test and bundle

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.12"
      - name: Run every check
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Run the tests
        if: runner.os != 'Linux'
        run: uv run --frozen pytest -n auto
      - name: Build the bundle, and play a sample with it
        run: |
          uv run --frozen --group bundle pyinstaller --noconfirm packaging/swimtracker.spec
          dist/swimtracker/swimtracker${{ runner.os == 'Windows' && '.com' || '' }} \
            run resources/samples/ferry.toml | grep Round
          # An archive keeps the file modes and links that an artifact would lose.
          tar -czf "swimtracker-$RUNNER_OS.tar.gz" -C dist .
      - uses: actions/upload-artifact@v7
        with:
          name: swimtracker-${{ runner.os }}
          path: swimtracker-*.tar.gz
