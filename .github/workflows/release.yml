# Pushing a tag such as v1.2.3 builds the engine for each system and attaches it to a release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # The container has an older glibc than the runner, so its binaries run on more systems.
          - { os: ubuntu-24.04, name: linux-x86_64, container: "rust:1.95-bookworm" }
          - { os: ubuntu-24.04-arm, name: linux-aarch64, container: "rust:1.95-bookworm" }
          - { os: macos-15, name: macos-aarch64 }
          - { os: macos-15-intel, name: macos-x86_64 }
          # With the C runtime linked in, the user needs no redistributable.
          - { os: windows-2025, name: windows-x86_64, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      RUSTFLAGS: ${{ matrix.flags }}
      PACKAGE: ravelin-${{ github.ref_name }}-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v7
      - name: Build with the toolchain of rust-toolchain.toml
        run: |
          rustup toolchain install
          rustup component add llvm-tools
          .ci/build-pgo
      - name: Record the bench count
        run: |
          mkdir dist
          target/pgo/ravelin bench | tail -n 1 | cut -d ' ' -f 1 > "dist/$PACKAGE.bench"
      - name: Pack
        run: |
          .ci/pack "dist/$PACKAGE" target/pgo
          cd dist
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "$PACKAGE.zip" "$PACKAGE"
          else
            tar -czf "$PACKAGE.tar.gz" "$PACKAGE"
          fi
          rm -r "$PACKAGE"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: dist
          if-no-files-found: error

  npm:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - name: Build the npm package
        run: |
          rustup toolchain install
          .ci/build-npm
      - name: Record the bench count
        run: |
          mkdir dist
          node target/npm/package/cli.js bench | tail -n 1 | cut -d ' ' -f 1 > dist/npm.bench
          cp target/npm/*.tgz dist
      - uses: actions/upload-artifact@v6
        with:
          name: npm
          path: dist
          if-no-files-found: error

  publish:
    needs: [build, npm]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Check that every binary searches alike
        run: |
          grep . ./*.bench
          test "$(sort -u ./*.bench | wc -l)" -eq 1
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- *.tar.gz *.zip *.tgz > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes \
            --notes "The binaries include Syzygy probing, and are therefore under the GPL-3.0. The npm package does not." \
            ./*.tar.gz ./*.zip ./*.tgz SHA256SUMS
