name: acceptance-check

# No path filter: a required check that a filter skips stays pending, and blocks the merge.
on:
  pull_request:
  merge_group:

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
      - name: Check the scenarios
        run: acceptance-tools check --config gradle/example/acceptance.json --format github
