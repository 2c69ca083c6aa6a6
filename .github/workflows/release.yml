# docs/releasing.md describes this.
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

env:
  RUSTUP_TOOLCHAIN: "1.95.0"
  POSITION: "6k1/5ppp/8/8/8/8/8/R3K3 w - -"

jobs:
  native:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-2022, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      # The built-in rules and the app are compiled in, so their bytes must be the same everywhere.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Build and try the program
        run: |
          cargo build --locked --release --target "$TARGET"
          "target/$TARGET/release/wherefore" solve "$POSITION" | grep -F 'Ra8#'
      - name: Pack it
        run: |
          name="wherefore-$TARGET"
          mkdir dist "$name"
          cp -r README.md CHANGELOG.md LICENSE docs "$name"
          if [[ $RUNNER_OS == Windows ]]; then
            cp "target/$TARGET/release/wherefore.exe" "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp "target/$TARGET/release/wherefore" "$name"
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: "2_28"
          args: --locked --release --manifest-path python/Cargo.toml --out dist
      - name: Try the wheel
        run: |
          python -m pip install --no-index dist/*.whl
          wherefore solve "$POSITION" | grep -F 'Ra8#'
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.target }}
          path: dist

  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - name: Hold the tag to the versions
        if: github.ref_type == 'tag'
        run: |
          grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
          grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" python/Cargo.toml
          grep -F "\"version\": \"${GITHUB_REF_NAME#v}\"" web/package/package.json
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: cargo web
      - name: Try the package
        run: |
          npm --prefix tests/browser ci
          node --test tests/browser/wasm/package.test.js
      - name: Pack it, and the app
        run: |
          mkdir dist
          npm pack ./target/web/package --pack-destination dist
          tar -czf dist/wherefore-app.tar.gz -C target/web app
      - uses: actions/upload-artifact@v4
        with:
          name: dist-web
          path: dist
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/web/app

  release:
    if: github.event_name == 'push'
    needs: [native, web]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes "CHANGELOG.md tells what to do when you upgrade."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  pages:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
