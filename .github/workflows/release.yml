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
          # The older image links against an older glibc, so its binaries run on more systems.
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: ubuntu-22.04-arm, name: linux-aarch64 }
          - { os: macos-15, name: macos-aarch64 }
          - { os: macos-15-intel, name: macos-x86_64 }
          # With the C runtime linked in, the user needs no redistributable.
          - { os: windows-2022, name: windows-x86_64, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    env:
      RUSTFLAGS: ${{ matrix.flags }}
      PACKAGE: ravelin-${{ github.ref_name }}-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - name: Build with the toolchain of rust-toolchain.toml
        run: |
          rustup toolchain install
          cargo build --release --locked
      - name: Record the bench count
        run: |
          mkdir dist
          target/release/ravelin bench | tail -n 1 | cut -d ' ' -f 1 > "dist/$PACKAGE.bench"
      - name: Pack
        run: |
          mkdir "$PACKAGE"
          cp -r README.md LICENSE LICENSE-GPL-3.0 docs "$PACKAGE"
          if [ "$RUNNER_OS" = Windows ]; then
            cp target/release/ravelin.exe "$PACKAGE"
            7z a "dist/$PACKAGE.zip" "$PACKAGE"
          else
            cp target/release/ravelin "$PACKAGE"
            tar -czf "dist/$PACKAGE.tar.gz" "$PACKAGE"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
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
          sha256sum -- *.tar.gz *.zip > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes \
            --notes "These binaries include Syzygy probing, and are therefore under the GPL-3.0." \
            ./*.tar.gz ./*.zip SHA256SUMS
