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
  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, name: linux-x64, suffix: "" }
          - { os: macos-latest, name: macos-arm64, suffix: "" }
          - { os: windows-latest, name: windows-x64, suffix: .exe }
    runs-on: ${{ matrix.os }}
    env:
      BUILT: dist/odoo-hands${{ matrix.suffix }}
      NAMED: odoo-hands-${{ matrix.name }}${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno install --frozen
      - run: deno task compile
      - run: mv "$BUILT" "$NAMED"
      - run: deno run -A scripts/smoke.ts "$NAMED"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: ${{ env.NAMED }}

  package:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: npm install --no-package-lock
      - run: npm pack
      - run: npm install --prefix "$RUNNER_TEMP/installed" "$PWD"/odoo-hands-*.tgz
      - run: npx deno run -A scripts/smoke.ts "$RUNNER_TEMP/installed/node_modules/.bin/odoo-hands"
      - uses: actions/upload-artifact@v4
        with:
          name: npm
          path: odoo-hands-*.tgz

  release:
    if: github.ref_type == 'tag'
    needs: [binary, package]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum odoo-hands-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" odoo-hands-* SHA256SUMS --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
