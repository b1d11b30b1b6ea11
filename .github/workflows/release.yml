# Builds a binary for each platform, tries it on the sample, and attaches them and the extension to a tag's release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

jobs:
  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64, program: vaultbake }
          - { os: windows-latest, name: windows-x86_64, program: vaultbake.exe }
          - { os: macos-latest, name: macos-arm64, program: vaultbake }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal && rustup override set 1.95
      - run: cargo run --release --locked -- build --deny warnings
      - run: cargo test --release --locked --workspace
      - run: tar -czf vaultbake-${{ matrix.name }}.tar.gz LICENSE -C target/release ${{ matrix.program }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: vaultbake-*.tar.gz

  extension:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: npm ci && npm run package
        working-directory: editors/vscode
      - uses: actions/upload-artifact@v7
        with:
          name: vscode
          path: editors/vscode/*.vsix

  publish:
    if: github.ref_type == 'tag'
    needs: [binary, extension]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes vaultbake-*
        env:
          GH_TOKEN: ${{ github.token }}
