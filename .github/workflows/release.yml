# On a tag such as v1.2.3: builds the installers, tries them, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    # Debian 12 sets the oldest glibc that the packages run on. The checks make namespaces and mounts.
    container:
      image: rust:1.100-bookworm
      options: --privileged
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 26
          package-manager-cache: false
      - name: Build the installers
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE_BASE64 }}
          ROSHID_SIGN_PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
          ROSHID_SIGN_TIMESTAMP_URL: ${{ vars.WINDOWS_TIMESTAMP_URL }}
        run: |
          if [ -n "$CERTIFICATE" ]; then
            export ROSHID_SIGN_CERTIFICATE="$RUNNER_TEMP/certificate.p12"
            trap 'rm -f "$ROSHID_SIGN_CERTIFICATE"' EXIT
            printf %s "$CERTIFICATE" | base64 --decode >"$ROSHID_SIGN_CERTIFICATE"
          fi
          scripts/package
      - name: The tag is the version in Cargo.toml
        run: test -f "dist/roshid-${GITHUB_REF_NAME#v}-setup.exe"
      - name: Try the installers
        run: |
          git config --global --add safe.directory "$PWD"
          scripts/check-packages
      - uses: actions/upload-artifact@v5
        with:
          name: dist
          path: dist

  publish:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes dist/*
