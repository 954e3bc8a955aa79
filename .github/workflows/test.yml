# One set of goldens serves every machine, so each runs the same tests against the same files.
name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: cargo fmt --all --check
      - run: cargo clippy --locked --all-targets -- -D warnings
      - run: .ci/structure

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cargo/registry
            target/debug
          key: ${{ matrix.os }}-${{ hashFiles('Cargo.lock') }}
      # Windows cannot replace a running program, so the tests must not build the one that runs them.
      - name: Install cargo-flipstage
        run: |
          cargo build --locked --workspace --bin cargo-flipstage --test cli
          mkdir "$RUNNER_TEMP/bin"
          suffix=${{ runner.os == 'Windows' && '.exe' || '' }}
          cp "target/debug/cargo-flipstage$suffix" "$RUNNER_TEMP/bin"
          echo "$RUNNER_TEMP/bin" >>"$GITHUB_PATH"
      - run: cargo flipstage test --locked
      - run: cargo flipstage prune --check
      - name: Summarise
        if: ${{ !cancelled() && hashFiles('target/flipstage/report/summary.md') != '' }}
        run: cat target/flipstage/report/summary.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v6
        if: ${{ failure() }}
        with:
          name: goldens-${{ matrix.os }}
          path: |
            target/flipstage/report
            target/flipstage/results
