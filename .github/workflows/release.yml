name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An app built on Linux needs a glibc as new as the builder's. A container keeps that old as runners move on.
          - { os: ubuntu-24.04, container: "python:3.12-bookworm" }
          - { os: windows-2022 }
          - { os: macos-15 }
          - { os: macos-15-intel }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Take the wheels that run on macOS 12
        if: runner.os == 'macOS'
        run: |
          python -m pip download --platform "macosx_12_0_$(uname -m)" --only-binary :all: \
            --constraint constraints.txt --dest "$RUNNER_TEMP/wheels" ".[package,team]" hatchling editables
          printf 'PIP_NO_INDEX=1\nPIP_FIND_LINKS=%s\n' "$RUNNER_TEMP/wheels" >> "$GITHUB_ENV"
      - name: Build
        env:
          FEED: ${{ vars.UPDATE_FEED }}
          ROOT: ${{ vars.UPDATE_ROOT }}
        run: |
          options=(--version "${GITHUB_REF_NAME#v}")
          if [ -n "$FEED" ]; then
            printf '%s' "$ROOT" > "$RUNNER_TEMP/root.json"
            options+=(--update-feed "$FEED" --update-root "$RUNNER_TEMP/root.json")
          fi
          if [ "$RUNNER_OS" = Windows ]; then
            options+=(--no-installer)
          fi
          python scripts/package.py "${options[@]}"
      - name: Upload the demo from the app
        run: CLIPFERRY_HOME="$RUNNER_TEMP/home" dist/clipferry/clipferry demo --headless
      - if: runner.os != 'Windows'
        uses: actions/upload-artifact@v4
        with:
          name: app-${{ matrix.os }}
          path: dist/clipferry-*
          compression-level: 0
          if-no-files-found: error
      - if: runner.os == 'Windows'
        uses: actions/upload-artifact@v4
        with:
          name: unsigned-windows
          path: |
            dist/clipferry-*
            build/installer
          compression-level: 0
          if-no-files-found: error

  # On Linux, as scripts/wine.py does it: NSIS for Windows cannot make the 64-bit installer that Wine has run.
  windows-installer:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: unsigned-windows
      - run: sudo apt-get update -qq && sudo apt-get install -qq --yes nsis osslsigncode
      - name: Compile the installer, and sign if there is a certificate
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          WINDOWS_CERTIFICATE_PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
          WINDOWS_TIMESTAMP_URL: ${{ vars.WINDOWS_TIMESTAMP_URL }}
        run: |
          if [ -n "$CERTIFICATE" ]; then
            export WINDOWS_CERTIFICATE="$RUNNER_TEMP/certificate.pfx"
            base64 --decode --ignore-garbage <<< "$CERTIFICATE" > "$WINDOWS_CERTIFICATE"
          fi
          tar --extract --directory dist --file dist/clipferry-*.tar.gz
          python3 scripts/windows_installer.py
      - uses: actions/upload-artifact@v4
        with:
          name: app-windows
          path: dist/clipferry-*
          compression-level: 0
          if-no-files-found: error

  windows-install:
    needs: windows-installer
    runs-on: windows-2022
    timeout-minutes: 15
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: app-windows
      - name: Install, upload the demo, and uninstall
        shell: pwsh
        run: |
          $app = "$env:LOCALAPPDATA\Programs\Clipferry"
          Start-Process -Wait (Get-Item *-setup.exe).FullName /S
          & "$app\clipferry.exe" demo --headless
          if ($LASTEXITCODE) { exit $LASTEXITCODE }
          Start-Process -Wait "$app\uninstall.exe" /S
          if (Test-Path "$app\_internal") { throw "The app is still there." }

  release:
    needs: [tests, build, windows-install]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v5
        with:
          pattern: app-*
          merge-multiple: true
          path: dist
      - name: Sign the update feed
        if: vars.UPDATE_FEED != ''
        env:
          GH_TOKEN: ${{ github.token }}
          KEY: ${{ secrets.UPDATE_KEY }}
          ROOT: ${{ vars.UPDATE_ROOT }}
        run: |
          # Older apps reach the newest root through those before it. The first release has none.
          if [ -n "$(gh release list --limit 1)" ] && gh release view --json assets | grep -q '[.]root[.]json'; then
            gh release download --pattern '*.root.json' --dir "$RUNNER_TEMP"
          fi
          printf '%s' "$ROOT" > "$RUNNER_TEMP/newest.root.json"
          printf '%s\n' "$KEY" > "$RUNNER_TEMP/feed.pem"
          python scripts/release.py sign dist/clipferry-*.tar.gz \
            --key "$RUNNER_TEMP/feed.pem" --root "$RUNNER_TEMP"/*.root.json --out dist
      - working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum clipferry-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*

  manual:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python scripts/site.py
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/site
      - id: pages
        uses: actions/deploy-pages@v4
