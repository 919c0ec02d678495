# Builds what a release offers, and keeps it with the run. It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      # The crates' licence files are links, and the rule files are embedded byte for byte.
      - name: Check files out as they are stored
        run: |
          git config --global core.symlinks true
          git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown
          rustup default stable

      - name: Build the command, with every game compiled
        run: |
          cargo install --locked --path . --features all --root dist/command --no-track
          cp README.md LICENSE-APACHE LICENSE-MIT dist/command
          test "$(dist/command/bin/qigen perft xiangqi 4)" = 3290240
          # A run's artifacts lose the right to be executed, and an archive keeps it.
          tar -czf "dist/qigen-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C dist/command .

      - name: Build the wheel
        run: |
          python -m pip install 'maturin>=1.9.4,<2'
          python -m maturin build --release --manifest-path bindings/python/Cargo.toml --out dist
          python -m pip install dist/*.whl
          python -c 'import qigen; assert len(list(qigen.Board("xiangqi").legal_moves)) == 44'

      - name: Build the site
        run: |
          scripts/site dist/site
          tar -czf dist/qigen-site.tar.gz -C dist/site .

      - uses: actions/upload-artifact@v4
        with:
          name: qigen-${{ runner.os }}-${{ runner.arch }}
          path: |
            dist/*.tar.gz
            dist/*.whl
          if-no-files-found: error
