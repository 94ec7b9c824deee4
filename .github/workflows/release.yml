# Builds the downloads and tries each on its own system. For a tag, it also drafts a release that holds them.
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
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs the C library that it was built with or a later one, so this is an old Ubuntu.
          - { system: linux, runner: ubuntu-22.04, targets: x86_64-unknown-linux-gnu }
          - { system: windows, runner: ubuntu-24.04, targets: x86_64-pc-windows-gnu }
          - { system: macos, runner: macos-15, targets: "aarch64-apple-darwin,x86_64-apple-darwin" }
    runs-on: ${{ matrix.runner }}
    env:
      RUSTUP_TOOLCHAIN: 1.96.0
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag is the crate's version
        if: github.ref_type == 'tag'
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" <(head -n 3 Cargo.toml)
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target ${{ matrix.targets }}
      - name: Install MinGW-w64
        if: matrix.system == 'windows'
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends gcc-mingw-w64-x86-64-win32 zip
      - run: packaging/${{ matrix.system }}/package
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: |
            target/dist/*.zip
            target/dist/*.tar.gz
          if-no-files-found: error

  try:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux, runner: ubuntu-24.04, unpack: tar -xf, program: bin/kinetype }
          - { system: windows, runner: windows-2025, unpack: 7z x, program: bin/kinetype.exe }
          - { system: macos, runner: macos-15, unpack: unzip -q, program: Kinetype.app/Contents/MacOS/kinetype }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: ${{ matrix.system }}
          path: download
      - name: Unpack the download and run its commands
        run: |
          ${{ matrix.unpack }} download/*
          mv kinetype-*/ unpacked
          packaging/try "$PWD/unpacked/${{ matrix.program }}"
      - name: Check that PowerShell waits, captures and sees the exit code
        if: matrix.system == 'windows'
        shell: pwsh
        run: |
          $printed = unpacked/bin/kinetype.exe --version
          if ($printed -notlike 'kinetype *') { throw "It printed: $printed" }
          unpacked/bin/kinetype.exe check gone.json
          if ($LASTEXITCODE -ne 1) { throw "Its exit code was $LASTEXITCODE" }
          exit 0

  draft:
    if: github.ref_type == 'tag'
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum kinetype-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes kinetype-* SHA256SUMS
