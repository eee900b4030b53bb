name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  # Always a hosted runner: a pull request may come from a fork.
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7.0.1
        with:
          persist-credentials: false
      - run: scripts/setup test
      - uses: Swatinem/rust-cache@v2.9.2
        with:
          cache-bin: false
      - run: .ci/run
      - run: scripts/check-other-systems
      - name: Build the two libraries with their oldest Rust
        run: |
          rustup toolchain install 1.87 --profile minimal
          cargo +1.87 check --locked --all-features -p naga-smith -p naga-interp
      - run: scripts/fuzz -max_total_time=120
