# Sourced by the scripts beside it: where things are, and what pins.json says.
set -euo pipefail

repo=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${ACCEPTANCE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/acceptance-tools}

say() { printf '%s\n' "$*" >&2; }
die() { say "$(basename "$0"): $*"; exit 2; }
have() { command -v "$1" >/dev/null; }
tool() { "$repo/scripts/toolchain" "$1"; }

# pin KEY [FIELD] prints a string from pins.json, which has one key on each line.
pin() { sed -n "/^  \"$1\":/,\$ s/^ *\"${2:-$1}\": \"\\([^\"]*\\)\".*/\\1/p" "$repo/pins.json" | sed -n 1p; }

sha256() { if have sha256sum; then sha256sum "$@"; else shasum -a 256 "$@"; fi; }
digest() { cat "$@" | sha256 | cut -d ' ' -f 1; }

# use_go puts the pinned Go first on the PATH.
use_go() {
  local go
  go=$(tool go)
  PATH=$(dirname "$go"):$PATH
  export GOTOOLCHAIN=local
}

# share_builds has vet, lint and tests compile as build_binary does, so that each package is compiled once.
share_builds() { export CGO_ENABLED=0 GOFLAGS="-trimpath -tags=urfave_cli_no_docs -gcflags=all=-dwarf=false" GOGC=400; }

# go_test ARG... is `go test` with a fixed seed. It ends by listing each skipped test, with the reason.
go_test() {
  RAPID_SEED=${RAPID_SEED:-1} RAPID_NOFAILFILE=true go test -v -count=1 -vet=off "$@" | awk -f "$repo/scripts/summarise.awk"
}

# build_binary OS ARCH FILE builds acceptance-tools so that its bytes depend on the source and the pinned Go alone.
build_binary() {
  link_binary "$@" ""
  # macOS wants an LC_UUID that tells one build from another, and Go writes none without a build id.
  if [ "$1" = darwin ]; then
    local uuid
    uuid=$(cd "$repo" && digest "$3" | cut -c 1-32)
    link_binary "$@" "-B 0x$uuid"
  fi
}

# link_binary OS ARCH FILE LINKER-FLAGS
link_binary() {
  (cd "$repo" && GOOS=$1 GOARCH=$2 CGO_ENABLED=0 GOFLAGS=-mod=readonly GOWORK=off GOEXPERIMENT=nofieldtrack \
    GOAMD64=v1 GOARM64=v8.0 GOFIPS140=off \
    go build -trimpath -buildvcs=false -tags urfave_cli_no_docs -gcflags=all=-dwarf=false \
    -ldflags "-s -w -buildid= $4" -o "$3" ./acceptance-tools)
}
