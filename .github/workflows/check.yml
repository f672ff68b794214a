# Runs .ci/check on Linux, macOS and Windows.
name: Check

on:
  push:
    branches: [main]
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
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          # The expected node count is in the last commit message that has `Bench: N`.
          fetch-depth: 0
      - name: Install the toolchain of rust-toolchain.toml
        run: rustup toolchain install
      - run: .ci/check
