# The goldens are the same on every platform, so one machine is enough to check them.
name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          lfs: true
      - name: Fetch the engine
        run: |
          cargo fetch && exit
          echo "::error::If Cargo.toml takes Flipstage from your own disk, give it a git URL that CI can reach."
          exit 1
      - uses: actions/cache@v5
        with:
          path: target/debug
          key: ${{ runner.os }}-${{ hashFiles('Cargo.toml', 'Cargo.lock') }}
      - run: cargo test
      # Download these, and give their folder to `cargo flipstage review`, `report` or `accept`.
      - uses: actions/upload-artifact@v6
        if: ${{ failure() }}
        with:
          name: results
          path: target/flipstage/results
          if-no-files-found: ignore
      - run: cargo clippy --all-targets -- -D warnings
      - run: cargo fmt --check
