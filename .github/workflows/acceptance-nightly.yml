name: acceptance-nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  PINS: dist/dev/pins.json

jobs:
  acceptance-bdd:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    # Longer than the steps' own limits together, so that the upload always gets its turn.
    timeout-minutes: 180
    env:
      PROJECT: "gradle/example/acceptance-jvm"
      EVIDENCE: "gradle/example/acceptance-jvm/build/acceptance"
    steps:
      - name: Allow long paths
        if: runner.os == 'Windows'
        run: git config --global core.longpaths true
      - uses: actions/checkout@v6
      - name: Start from an empty evidence root
        run: rm -rf -- "$EVIDENCE"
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
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "25"
      - uses: gradle/actions/setup-gradle@v5
        with:
          gradle-version: "9.3.1"
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Gating pass
        timeout-minutes: 90
        run: gradle --no-daemon --project-dir "$PROJECT" -Ppins="$GITHUB_WORKSPACE/$PINS" -Ppass=gating acceptance
      - name: Wip pass
        if: ${{ !cancelled() }}
        continue-on-error: true
        timeout-minutes: 30
        run: gradle --no-daemon --project-dir "$PROJECT" -Ppins="$GITHUB_WORKSPACE/$PINS" -Ppass=wip acceptance
      - name: Standing checks
        if: >-
          ${{ !cancelled() && hashFiles('gradle/example/tests/regression/**/*.json') != '' }}
        timeout-minutes: 30
        run: gradle --no-daemon --project-dir "$PROJECT" -Ppins="$GITHUB_WORKSPACE/$PINS" acceptanceSweep
      - name: Verify the evidence
        if: always()
        run: acceptance-tools verify-artifact "$EVIDENCE" --expect-commit "$GITHUB_SHA" --expect-run "$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT"
      - name: Upload the evidence
        if: always()
        uses: actions/upload-artifact@v7
        with:
          name: acceptance-bdd-results-${{ matrix.os }}
          path: "gradle/example/acceptance-jvm/build/acceptance/"
          if-no-files-found: error
          retention-days: 30
          overwrite: true

  report:
    needs: acceptance-bdd
    if: always()
    runs-on: ubuntu-latest
    timeout-minutes: 15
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
      - uses: actions/download-artifact@v8
        with:
          pattern: acceptance-bdd-results-*
          path: ${{ runner.temp }}/legs
      - name: Report
        working-directory: ${{ runner.temp }}
        run: |
          report() { acceptance-tools report legs/* --expect-os linux,darwin,windows --require-pass gating "$@"; }
          report --format html --output report.html || true
          report --format markdown >>"$GITHUB_STEP_SUMMARY"
      - name: Upload the report
        if: always()
        uses: actions/upload-artifact@v7
        with:
          name: acceptance-report
          path: ${{ runner.temp }}/report.html
          retention-days: 30
          overwrite: true
