name: acceptance-nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      agents_smoke:
        description: Also try the real agents, which spends their credit
        type: boolean
        default: false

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
        # The report job expects these systems, in SYSTEMS.
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    # Longer than the steps' own limits together, so that the upload always gets its turn.
    timeout-minutes: 330
    env:
      PROJECT: "gradle/example/acceptance-jvm"
      EVIDENCE: "gradle/example/acceptance-jvm/build/acceptance"
    steps:
      - name: Check out long paths, and the line ends that were committed
        if: runner.os == 'Windows'
        run: |
          git config --global core.longpaths true
          git config --global core.autocrlf false
          git config --global core.eol lf
      - uses: actions/checkout@v6
      - name: Start from an empty evidence root
        run: rm -rf -- "$EVIDENCE"
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Build and pin acceptance-tools
        run: scripts/toolchain dev-pins
      - name: Get the pinned acceptance-tools
        env: # Only for a binary whose location starts with "maven:".
          MAVEN_URL: ${{ vars.ACCEPTANCE_MAVEN_URL }}
          MAVEN_USERNAME: ${{ secrets.ACCEPTANCE_MAVEN_USERNAME }}
          MAVEN_PASSWORD: ${{ secrets.ACCEPTANCE_MAVEN_PASSWORD }}
        run: |
          case $RUNNER_OS in Linux) os=linux ;; macOS) os=darwin ;; Windows) os=windows ;; esac
          case $RUNNER_ARCH in X64) arch=amd64 ;; ARM64) arch=arm64 ;; esac
          pin() { jq --exit-status --join-output ".binary.platforms[\"$os-$arch\"].$1" "$PINS"; }
          location=$(pin location)
          pinned=$(pin sha256 | tr A-F a-f)
          binary=$RUNNER_TEMP/bin/acceptance-tools
          if [ "$os" = windows ]; then binary=$binary.exe; fi
          mkdir -p "$RUNNER_TEMP/bin"
          fail() { echo "::error::$*"; exit 1; }
          download() { curl --fail --location --silent --show-error --retry 3 --output "$binary" "$@"; }
          # The header goes through a pipe, so that no command line holds a secret.
          authorization() {
            if [ -n "$MAVEN_USERNAME" ]; then
              echo "Authorization: Basic $(printf %s "$MAVEN_USERNAME:$MAVEN_PASSWORD" | openssl base64 -A)"
            elif [ -n "$MAVEN_PASSWORD" ]; then
              echo "Authorization: Bearer $MAVEN_PASSWORD"
            fi
          }
          case $location in
            maven:*)
              [ -n "$MAVEN_URL" ] || fail "set the variable ACCEPTANCE_MAVEN_URL to the repository that has $location"
              IFS=:@ read -r _ group name version classifier extension <<<"$location"
              file=${group//.//}/$name/$version/$name-$version-$classifier.$extension
              authorization | download --header @- "${MAVEN_URL%/}/$file" ||
                fail "ACCEPTANCE_MAVEN_URL did not give $file; see to it, and to the secrets" \
                  "ACCEPTANCE_MAVEN_USERNAME and ACCEPTANCE_MAVEN_PASSWORD"
              ;;
            *://*) download "$location" ;;
            *) (cd "$(dirname "$PINS")" && cp "$location" "$binary") ;;
          esac
          actual=$(openssl dgst -sha256 -r <"$binary" | cut -d ' ' -f 1)
          [ "$actual" = "$pinned" ] || fail "acceptance-tools has SHA-256 $actual, but $PINS pins $pinned"
          chmod +x "$binary"
          echo "$RUNNER_TEMP/bin" >>"$GITHUB_PATH"
      - name: Ask which passes there are
        env:
          CONFIG: "gradle/example/acceptance.json"
        run: |
          passes=$(acceptance-tools list passes --config "$CONFIG" --format json)
          remember() {
            names=$(jq --join-output "[.passes[] | select($2) | .pass] | join(\" \")" <<<"$passes")
            echo "$1=$names" >>"$GITHUB_ENV"
          }
          remember PASSES_THAT_GATE '.origin == "declared" and .gates'
          remember PASSES_THAT_DO_NOT '.origin == "declared" and (.gates | not)'
          remember SWEEP_PASS '.origin == "sweep"'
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
        run: >-
          gradle --no-daemon --project-dir "$PROJECT" -Pacceptance.pins="$GITHUB_WORKSPACE/$PINS"
          -Pacceptance.pass=gating acceptance
      - name: Wip pass
        if: ${{ !cancelled() }}
        continue-on-error: true
        timeout-minutes: 30
        run: >-
          gradle --no-daemon --project-dir "$PROJECT" -Pacceptance.pins="$GITHUB_WORKSPACE/$PINS"
          -Pacceptance.pass=wip acceptance
      - name: Declared passes that gate
        if: ${{ !cancelled() && env.PASSES_THAT_GATE != '' }}
        timeout-minutes: 90
        run: |
          status=0
          for pass in $PASSES_THAT_GATE; do
            gradle --no-daemon --project-dir "$PROJECT" -Pacceptance.pins="$GITHUB_WORKSPACE/$PINS" \
              -Pacceptance.pass="$pass" acceptance || status=1
          done
          exit "$status"
      - name: Declared passes that do not gate
        if: ${{ !cancelled() && env.PASSES_THAT_DO_NOT != '' }}
        continue-on-error: true
        timeout-minutes: 30
        run: |
          status=0
          for pass in $PASSES_THAT_DO_NOT; do
            gradle --no-daemon --project-dir "$PROJECT" -Pacceptance.pins="$GITHUB_WORKSPACE/$PINS" \
              -Pacceptance.pass="$pass" acceptance || status=1
          done
          exit "$status"
      - name: Standing checks
        if: ${{ !cancelled() && env.SWEEP_PASS != '' }}
        timeout-minutes: 30
        run: >-
          gradle --no-daemon --project-dir "$PROJECT" -Pacceptance.pins="$GITHUB_WORKSPACE/$PINS"
          -Pacceptance.kind=nightly acceptanceSweep
      # The runner has no agent's program. Install those that you declare here, under the same condition.
      - name: Smoke of the real agents
        if: >-
          ${{ !cancelled()
          && inputs.agents_smoke }}
        timeout-minutes: 20
        env: # Set the secrets of the agents that you declare. No other step is given them.
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          AUGMENT_SESSION_AUTH: ${{ secrets.AUGMENT_SESSION_AUTH }}
          CLAUDE_CODE_OAUTH_TOKEN: ${{ secrets.CLAUDE_CODE_OAUTH_TOKEN }}
          COPILOT_GITHUB_TOKEN: ${{ secrets.COPILOT_GITHUB_TOKEN }}
          CURSOR_API_KEY: ${{ secrets.CURSOR_API_KEY }}
          GEMINI_API_KEY: ${{ secrets.GEMINI_API_KEY }}
        run: >-
          gradle --no-daemon --project-dir "$PROJECT" -Pacceptance.pins="$GITHUB_WORKSPACE/$PINS"
          -Pacceptance.agents=real acceptanceSmoke
      - name: Verify the evidence
        id: verify
        if: always()
        run: |
          required=(--require-pass gating)
          for pass in $PASSES_THAT_GATE $SWEEP_PASS; do required+=(--require-pass "$pass"); done
          acceptance-tools verify-artifact "$EVIDENCE" "${required[@]}" --require-clean \
            --expect-commit "$GITHUB_SHA" --expect-run "$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT"
      - name: Sign the evidence
        if: ${{ !cancelled() && steps.verify.outcome == 'success' }}
        env: # Optional: a private key in PEM. No other step is given it.
          ACCEPTANCE_SIGNING_KEY: ${{ secrets.ACCEPTANCE_SIGNING_KEY }}
        run: |
          if [ -n "$ACCEPTANCE_SIGNING_KEY" ]; then
            acceptance-tools attest "$EVIDENCE" --key-env ACCEPTANCE_SIGNING_KEY
          else
            echo "The evidence is not signed, since there is no secret ACCEPTANCE_SIGNING_KEY."
          fi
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
    env:
      SYSTEMS: linux,darwin,windows
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Build and pin acceptance-tools
        run: scripts/toolchain dev-pins
      - name: Get the pinned acceptance-tools
        env: # Only for a binary whose location starts with "maven:".
          MAVEN_URL: ${{ vars.ACCEPTANCE_MAVEN_URL }}
          MAVEN_USERNAME: ${{ secrets.ACCEPTANCE_MAVEN_USERNAME }}
          MAVEN_PASSWORD: ${{ secrets.ACCEPTANCE_MAVEN_PASSWORD }}
        run: |
          case $RUNNER_OS in Linux) os=linux ;; macOS) os=darwin ;; Windows) os=windows ;; esac
          case $RUNNER_ARCH in X64) arch=amd64 ;; ARM64) arch=arm64 ;; esac
          pin() { jq --exit-status --join-output ".binary.platforms[\"$os-$arch\"].$1" "$PINS"; }
          location=$(pin location)
          pinned=$(pin sha256 | tr A-F a-f)
          binary=$RUNNER_TEMP/bin/acceptance-tools
          if [ "$os" = windows ]; then binary=$binary.exe; fi
          mkdir -p "$RUNNER_TEMP/bin"
          fail() { echo "::error::$*"; exit 1; }
          download() { curl --fail --location --silent --show-error --retry 3 --output "$binary" "$@"; }
          # The header goes through a pipe, so that no command line holds a secret.
          authorization() {
            if [ -n "$MAVEN_USERNAME" ]; then
              echo "Authorization: Basic $(printf %s "$MAVEN_USERNAME:$MAVEN_PASSWORD" | openssl base64 -A)"
            elif [ -n "$MAVEN_PASSWORD" ]; then
              echo "Authorization: Bearer $MAVEN_PASSWORD"
            fi
          }
          case $location in
            maven:*)
              [ -n "$MAVEN_URL" ] || fail "set the variable ACCEPTANCE_MAVEN_URL to the repository that has $location"
              IFS=:@ read -r _ group name version classifier extension <<<"$location"
              file=${group//.//}/$name/$version/$name-$version-$classifier.$extension
              authorization | download --header @- "${MAVEN_URL%/}/$file" ||
                fail "ACCEPTANCE_MAVEN_URL did not give $file; see to it, and to the secrets" \
                  "ACCEPTANCE_MAVEN_USERNAME and ACCEPTANCE_MAVEN_PASSWORD"
              ;;
            *://*) download "$location" ;;
            *) (cd "$(dirname "$PINS")" && cp "$location" "$binary") ;;
          esac
          actual=$(openssl dgst -sha256 -r <"$binary" | cut -d ' ' -f 1)
          [ "$actual" = "$pinned" ] || fail "acceptance-tools has SHA-256 $actual, but $PINS pins $pinned"
          chmod +x "$binary"
          echo "$RUNNER_TEMP/bin" >>"$GITHUB_PATH"
      - name: Ask which passes there are
        env:
          CONFIG: "gradle/example/acceptance.json"
        run: |
          passes=$(acceptance-tools list passes --config "$CONFIG" --format json)
          remember() {
            names=$(jq --join-output "[.passes[] | select($2) | .pass] | join(\" \")" <<<"$passes")
            echo "$1=$names" >>"$GITHUB_ENV"
          }
          remember PASSES_THAT_GATE '.origin == "declared" and .gates'
          remember PASSES_THAT_DO_NOT '.origin == "declared" and (.gates | not)'
          remember SWEEP_PASS '.origin == "sweep"'
      - uses: actions/download-artifact@v8
        with:
          pattern: acceptance-bdd-results-*
          path: ${{ runner.temp }}/legs
      - name: Get the history of earlier nights
        uses: actions/cache/restore@v5
        with:
          path: ${{ runner.temp }}/history.jsonl
          key: acceptance-history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: acceptance-history-
      - name: Report
        working-directory: ${{ runner.temp }}
        run: |
          legs=(legs/*)
          # A lone artifact is unpacked with no folder of its own.
          if [ -f legs/evidence.json ]; then legs=(legs); fi
          required=(--require-pass gating)
          for pass in $PASSES_THAT_GATE $SWEEP_PASS; do required+=(--require-pass "$pass"); done
          # Status 1 is for a bundle that does not verify, which the report names.
          add() { acceptance-tools history add --file history.jsonl "${legs[@]}" || [ $? = 1 ]; }
          add || { echo "::warning::The history cannot be read, and begins anew."; rm -f history.jsonl; add; }
          report() { acceptance-tools report "${legs[@]}" --expect-os "$SYSTEMS" "${required[@]}" --history history.jsonl "$@"; }
          report --format html --output report.html || true
          report --format markdown >>"$GITHUB_STEP_SUMMARY"
      - name: Keep the history for the next night
        if: ${{ !cancelled() }}
        uses: actions/cache/save@v5
        with:
          path: ${{ runner.temp }}/history.jsonl
          key: acceptance-history-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Upload the report
        if: always()
        uses: actions/upload-artifact@v7
        with:
          name: acceptance-report
          path: ${{ runner.temp }}/report.html
          retention-days: 30
          overwrite: true
