# Pushing a tag such as v1.0.0 builds what players download, and drafts a release with it.
name: release

on:
  push:
    tags: ["*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      matrix:
        include:
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: macos-latest, target: aarch64-apple-darwin }
          # A program needs a C library as new as the one that it was built with.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-latest, target: wasm32-unknown-unknown }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          lfs: true
      - run: rustup target add ${{ matrix.target }}
      - name: Install the command from where the engine comes from
        run: |
          engine=$(cargo metadata --format-version 1 | jq -r '.packages[] | select(.name == "flipstage") | .manifest_path')
          cargo install --debug --path "$(dirname "${engine//\\//}")/../golden/cli"
      - if: ${{ matrix.target == 'wasm32-unknown-unknown' }}
        run: cargo install --debug "wasm-bindgen-cli@$(cargo pkgid wasm-bindgen | sed 's/.*@//')"
      - run: cargo flipstage package --target ${{ matrix.target }} --out packages
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: packages

  release:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create --draft --repo "$GITHUB_REPOSITORY" -- "$GITHUB_REF_NAME" ./*
        env:
          GH_TOKEN: ${{ github.token }}
