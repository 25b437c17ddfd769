name: acceptance-check

on:
  pull_request:
    paths:
      - "gradle/example/acceptance-jvm/**"
      - "gradle/example/tests/regression/**"
      - "gradle/example/tests/scenarios/**"
      - "gradle/example/acceptance.json"
      - "pins.json"
      - ".github/workflows/acceptance-check.yml"

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  PINS: dist/dev/pins.json

jobs:
  acceptance-check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Build and pin acceptance-tools
        run: scripts/toolchain dev-pins
      - name: Get the pinned acceptance-tools
        run: |
          case $RUNNER_OS in Linux) os=linux ;; macOS) os=darwin ;; Windows) os=windows ;; esac
          case $RUNNER_ARCH in X64) arch=amd64 ;; ARM64) arch=arm64 ;; esac
          pin() { jq --exit-status --join-output ".binary.platforms[\"$os-$arch\"].$1" "$PINS"; }
          location=$(pin location)
          pinned=$(pin sha256)
          binary=$RUNNER_TEMP/bin/acceptance-tools
          if [ "$os" = windows ]; then binary=$binary.exe; fi
          mkdir -p "$RUNNER_TEMP/bin"
          case $location in
            *://*) curl --fail --location --silent --show-error --retry 3 --output "$binary" "$location" ;;
            *) (cd "$(dirname "$PINS")" && cp "$location" "$binary") ;;
          esac
          actual=$(openssl dgst -sha256 -r <"$binary" | cut -d ' ' -f 1)
          if [ "$actual" != "$pinned" ]; then
            echo "::error::acceptance-tools has SHA-256 $actual, but $PINS pins $pinned"
            exit 1
          fi
          chmod +x "$binary"
          echo "$RUNNER_TEMP/bin" >>"$GITHUB_PATH"
      - name: Check the scenarios
        run: acceptance-tools check --config gradle/example/acceptance.json --format github
